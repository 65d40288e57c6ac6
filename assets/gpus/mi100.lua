-- AMD Instinct MI100 (CDNA). AMD calls an SM a compute unit, a warp a wavefront, and shared
-- memory the LDS. docs/machines.md says what masks and ballots mean with 64 lanes.
-- Times are in cycles.
-- We have no recordings of this card. "Measured by others" figures are from the public results
-- that docs/machines.md lists. Whatever is not given here is guessed to be as on the H100.
local KiB, MiB, GiB = 1 << 10, 1 << 20, 1 << 30

return {
  base = "h100",
  name = "mi100",
  product = "AMD Instinct MI100",

  -- Published. Each of four SIMDs has 16 lanes, and so takes 4 cycles over a wavefront of 64.
  major = 9, minor = 0, clock_mhz = 1502, sms = 120, warp_size = 64, independent_lanes = false,
  max_warps_per_sm = 40, max_thread_registers = 256,
  shared_per_sm = 64 * KiB, shared_per_block = 64 * KiB, shared_per_block_opt_in = 64 * KiB,
  shared_reserved = 0, memory_bus_bits = 4096, memory_clock_mhz = 1200,
  int = { lanes = 64 }, fp32 = { lanes = 64 }, fp64 = { lanes = 32 },

  -- Guessed.
  max_blocks_per_sm = 16, shared_granule = 512, control = { lanes = 64 }, shuffle_latency = 50,

  -- Guessed: its register file gives a multiply-add all three operands at once.
  register_reads = 0,

  -- Sizes are published. Latencies and DRAM's 784 GB/s are measured by others, cache rates guessed.
  sector_bytes = 64, line_bytes = 64,
  shared = { latency = 50 },
  l1 = { bytes = 16 * KiB, latency = 135, bytes_per_cycle = 64, holds_shared = false },
  l2 = {
    bytes = 8 * MiB, duplicate_percent = 0, ways = 16, latency = 270, bytes_per_cycle = 2048,
    slices = 32,
  },
  dram = {
    bytes = 32 * GiB, latency = 600, spread_percent = 30, bytes_per_cycle = 530, channels = 32,
    line_cycles = 0,
  },

  -- The generation is published, and the efficiencies guessed.
  pcie = {
    generation = 4,
    to_device_efficiency = 0.85, to_host_efficiency = 0.9, copy_engines = 2,
  },
  nvlink = { topology = "none" },
}
