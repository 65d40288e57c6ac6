-- NVIDIA A100 SXM4 (Ampere). Times are in cycles.
-- We have no recordings of this card. "Measured by others" figures are from the public results
-- that docs/machines.md lists. Whatever is not given here is guessed to be as on the H100.
local KiB, MiB, GiB = 1 << 10, 1 << 20, 1 << 30

return {
  base = "h100",
  name = "a100",
  product = "NVIDIA A100 SXM4 40GB",

  -- Published.
  major = 8, minor = 0, clock_mhz = 1410, sms = 108,
  shared_per_sm = 164 * KiB, shared_per_block_opt_in = 163 * KiB,
  memory_bus_bits = 5120, memory_clock_mhz = 1215,
  fp32 = { lanes = 64 }, fp64 = { lanes = 32 }, fp32_helps_int = false,

  -- Sizes are published. Latencies and DRAM's 1382 GB/s are measured by others, L2's rate guessed.
  l1 = { bytes = 192 * KiB, ways = 6, latency = 33 },
  l2 = { bytes = 40 * MiB, latency = 206, bytes_per_cycle = 4000 },
  dram = { bytes = 40 * GiB, latency = 550, bytes_per_cycle = 1000, channels = 40, line_cycles = 4 },

  -- Published, but for the efficiencies, which are guessed.
  pcie = {
    generation = 4,
    to_device_efficiency = 0.85, to_host_efficiency = 0.9, copy_engines = 2,
  },
  nvlink = { topology = "switch", links = 12, gb_per_s = 25 },
}
