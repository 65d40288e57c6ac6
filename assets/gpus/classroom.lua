-- A GPU made for watching. It keeps the real rules (32 lanes, 32 banks, 32-byte sectors), but has
-- two SMs with one scheduler each, tiny caches, and latencies cut to about a tenth. Every figure
-- here is chosen, not measured. Times are in cycles.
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
  pcie = {
    generation = 5, lanes = 16, payload_bytes = 256, header_bytes = 24,
    to_device_efficiency = 0.706, to_host_efficiency = 0.81,
    latency_us = 2.05, read_us = 1.4, setup_us = 1.6,
    copy_engines = 3, gpus_per_switch = 1,
    inline_bytes = 64 << 10, pinned_inline_bytes = 24 << 10, inline_gb_per_s = 3.2,
  },
  nvlink = { topology = "switch", links = 18, gb_per_s = 25 },
  host = {
    instructions_per_us = 6000, call_us = 0.5, launch_us = 4.05, copy_us = 1.5,
    launch_setup_us = 0.8, memory_gb_per_s = 52.7, staging_bytes = 1 * MiB, cache_bytes = 3 * MiB,
    staging_gb_per_s = 13, uncached_staging_gb_per_s = 4.9, unstaging_gb_per_s = 8.3,
  },
  managed = { page_bytes = 64 * KiB, fault_us = 25, batch_pages = 8 },
}
