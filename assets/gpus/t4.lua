-- NVIDIA T4 (Turing). Times are in cycles.
-- We have no recordings of this card. "Measured by others" figures are from the public results
-- that docs/machines.md lists. Whatever is not given here is guessed to be as on the H100.
local KiB, MiB, GiB = 1 << 10, 1 << 20, 1 << 30

return {
  base = "h100",
  name = "t4",
  product = "NVIDIA T4",

  -- Published.
  major = 7, minor = 5, clock_mhz = 1590, sms = 40, max_warps_per_sm = 32, max_blocks_per_sm = 16,
  shared_per_sm = 64 * KiB, shared_per_block_opt_in = 64 * KiB, shared_reserved = 0,
  shared_granule = 256, memory_bus_bits = 256, memory_clock_mhz = 5001, fp32_helps_int = false,

  -- The FP32 and FP64 lanes are published, and the rest guessed.
  fp32 = { lanes = 64 }, fp64 = { lanes = 2, latency = 48 }, load_store = { lanes = 16 },
  shared = { pass_cycles = 2 },

  -- Guessed: its register file gives a multiply-add all three operands at once.
  register_reads = 0,

  -- Sizes are published, latencies measured by others on sibling chips, and rates guessed.
  l1 = { bytes = 96 * KiB, ways = 6, latency = 32 },
  l2 = {
    bytes = 4 * MiB, duplicate_percent = 0, ways = 16, latency = 190, bytes_per_cycle = 800,
    slices = 16,
  },
  dram = {
    bytes = 15 * GiB, latency = 500, spread_percent = 30, bytes_per_cycle = 150, channels = 16,
  },

  -- The generation is published, and the efficiencies guessed.
  pcie = {
    generation = 3,
    to_device_efficiency = 0.85, to_host_efficiency = 0.9, copy_engines = 2,
  },
  nvlink = { topology = "none" },
}
