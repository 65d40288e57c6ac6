-- NVIDIA GeForce RTX 4090 (Ada Lovelace). Times are in cycles.
-- We have no recordings of this card. "Measured by others" figures are from the public results
-- that docs/machines.md lists. Whatever is not given here is guessed to be as on the H100.
local KiB, MiB, GiB = 1 << 10, 1 << 20, 1 << 30

return {
  base = "h100",
  name = "rtx4090",
  product = "NVIDIA GeForce RTX 4090",

  -- Published.
  major = 8, minor = 9, clock_mhz = 2520, sms = 128, max_warps_per_sm = 48, max_blocks_per_sm = 24,
  shared_per_sm = 100 * KiB, shared_per_block_opt_in = 99 * KiB,
  memory_bus_bits = 384, memory_clock_mhz = 10501,

  -- Lanes are published, and the latency guessed.
  fp64 = { lanes = 2, latency = 48 }, load_store = { lanes = 16 },

  -- Sizes are published, cache and DRAM latencies measured by others, and the rest guessed.
  l1 = { bytes = 128 * KiB, latency = 38 },
  l2 = {
    bytes = 72 * MiB, duplicate_percent = 0, ways = 9, latency = 280, bytes_per_cycle = 2000,
    slices = 36,
  },
  dram = {
    bytes = 24 * GiB, latency = 620, spread_percent = 30, bytes_per_cycle = 370, channels = 24,
  },

  -- The generation is published, and the efficiencies guessed.
  pcie = {
    generation = 4,
    to_device_efficiency = 0.85, to_host_efficiency = 0.9, copy_engines = 2,
  },
  nvlink = { topology = "none" },
}
