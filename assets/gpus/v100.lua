-- NVIDIA V100 SXM2 (Volta). Times are in cycles.
-- We have no recordings of this card. "Measured by others" figures are from the public results
-- that docs/machines.md lists. Whatever is not given here is guessed to be as on the H100.
local KiB, MiB, GiB = 1 << 10, 1 << 20, 1 << 30

return {
  base = "h100",
  name = "v100",
  product = "NVIDIA V100 SXM2 16GB",

  -- Published.
  major = 7, minor = 0, clock_mhz = 1530, sms = 80,
  shared_per_sm = 96 * KiB, shared_per_block_opt_in = 96 * KiB, shared_reserved = 0,
  shared_granule = 256, memory_bus_bits = 4096, memory_clock_mhz = 877,
  fp32 = { lanes = 64 }, fp64 = { lanes = 32 }, fp32_helps_int = false,

  -- Guessed: its register file gives a multiply-add all three operands at once.
  register_reads = 0,

  -- Sizes are published. Latencies and DRAM's 809 GB/s are measured by others, L2's rate guessed.
  l1 = { bytes = 128 * KiB, latency = 28 },
  l2 = {
    bytes = 6 * MiB, duplicate_percent = 0, ways = 12, latency = 212, bytes_per_cycle = 1600,
    slices = 32,
  },
  dram = {
    bytes = 16 * GiB, latency = 430, spread_percent = 30, bytes_per_cycle = 540, channels = 32,
  },

  -- Published, as in a DGX-1, but for the efficiencies, which are guessed.
  pcie = {
    generation = 3,
    to_device_efficiency = 0.85, to_host_efficiency = 0.9, copy_engines = 2,
  },
  nvlink = { topology = "cube", links = 6, gb_per_s = 25 },
}
