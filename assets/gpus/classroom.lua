-- A GPU made for watching. It keeps the real rules (32 lanes, 32 banks, 32-byte sectors), but has
-- two SMs with one scheduler each, tiny caches, and latencies cut to about a tenth. These figures
-- are chosen, not measured; the host and the links are the H100's. Times are in cycles.
local KiB, MiB = 1 << 10, 1 << 20

return {
  name = "classroom",
  product = "Classroom GPU",
  note = "scaled",
  major = 9, minor = 0, clock_mhz = 1000,

  sms = 2, schedulers = 1, issue_width = 1, warp_size = 32, independent_lanes = true,
  max_threads_per_block = 1024, max_warps_per_sm = 32, max_blocks_per_sm = 8,
  registers_per_sm = 65536, max_thread_registers = 255, register_granule = 256,
  shared_per_sm = 48 * KiB, shared_per_block = 48 * KiB, shared_per_block_opt_in = 48 * KiB,
  shared_granule = 128, constant_bytes = 64 * KiB,

  policy = "greedy-then-oldest",
  dispatch = { blocks_per_cycle = 2 },
  int = { lanes = 32, latency = 1 },
  fp32 = { lanes = 32, latency = 2 },
  fp64 = { lanes = 8, latency = 4 },
  sfu = { lanes = 8, latency = 4 },
  load_store = { lanes = 32, latency = 1 },
  texture = { lanes = 16, latency = 2 },
  control = { lanes = 32, latency = 1 },
  int_divide = { instructions = 1, sfu_instructions = 1, latency = 6 },
  float_divide = { instructions = 1, sfu_instructions = 1, latency = 6 },
  square_root = { instructions = 1, sfu_instructions = 1, latency = 6 },
  fast_sine = { instructions = 1, sfu_instructions = 1, latency = 4 },
  fast_math = { instructions = 1, sfu_instructions = 1, latency = 4 },
  library_math = { instructions = 1, sfu_instructions = 2, latency = 10 },
  power = { instructions = 1, sfu_instructions = 4, latency = 20 },
  shuffle_latency = 3, vote_latency = 2,
  barrier = { latency = 2 },

  banks = 32, sector_bytes = 32, line_bytes = 128,
  shared = { latency = 4, pass_latency = 1, pass_cycles = 1 },
  constant = { latency = 4, pass_latency = 1, pass_cycles = 1 },
  atomic = { shared_cycles = 1, shared_float_cycles = 1, global_cycles = 1, global_float_cycles = 1 },
  memory_queue = 8, stores_in_flight = 64, waits_for_stores = true,
  l1 = {
    bytes = 4 * KiB, ways = 4, latency = 6, bytes_per_cycle = 128, line_cycles = 1,
    private = true, writes_through = true,
  },
  l2 = { bytes = 32 * KiB, ways = 8, latency = 16, bytes_per_cycle = 64 },
  dram = {
    bytes = 1024 * MiB, latency = 40, bytes_per_cycle = 32, read_bytes = 32, write_cost = 1,
  },

  gpus = 1,
  pcie = { base = "h100" }, nvlink = { base = "h100" },
  host = { base = "h100" }, managed = { base = "h100" },
}
