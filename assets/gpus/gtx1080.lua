-- NVIDIA GeForce GTX 1080 (Pascal). Times are in cycles.
-- We have no recordings of this card. "Measured by others" figures are from the public results
-- that docs/machines.md lists. Whatever is not given here is guessed to be as on the H100.
local KiB, MiB, GiB = 1 << 10, 1 << 20, 1 << 30

return {
  base = "h100",
  name = "gtx1080",
  product = "NVIDIA GeForce GTX 1080",

  -- Published. The lanes of a warp share one program counter, so they cannot wait for each other.
  major = 6, minor = 1, clock_mhz = 1734, sms = 20, independent_lanes = false,
  shared_per_sm = 96 * KiB, shared_per_block_opt_in = 48 * KiB, shared_reserved = 0,
  shared_granule = 256, memory_bus_bits = 256, memory_clock_mhz = 5005,

  -- Lanes are published (integers use the FP32 ones), and latencies guessed.
  int = { lanes = 128, latency = 6 },
  fp32 = { lanes = 128, latency = 6 },
  fp64 = { lanes = 4, latency = 48 },
  sfu = { lanes = 32, latency = 14 },
  texture = { lanes = 8, latency = 20 },

  -- Guessed: its register file gives a multiply-add all three operands at once.
  register_reads = 0,

  -- Sizes are published, latencies measured by others on a sibling chip, and rates guessed.
  shared = { latency = 25 },
  l1 = {
    bytes = 48 * KiB, latency = 90, bytes_per_cycle = 64, line_cycles = 1, holds_shared = false,
  },
  l2 = {
    bytes = 2 * MiB, duplicate_percent = 0, ways = 16, latency = 225, bytes_per_cycle = 512,
    slices = 16,
  },
  dram = {
    bytes = 8 * GiB, latency = 415, spread_percent = 30, bytes_per_cycle = 140, read_bytes = 32,
    channels = 8,
  },

  -- The generation is published, and the efficiencies guessed.
  pcie = {
    generation = 3,
    to_device_efficiency = 0.85, to_host_efficiency = 0.9, copy_engines = 2,
  },
  nvlink = { topology = "none" },
}
