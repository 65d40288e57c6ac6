-- NVIDIA H100 SXM5. Times are in cycles. Each figure is marked:
--   measured   on a real card, by a probe in assets/hardware/probes/
--   fitted     so that the experiments in assets/hardware/experiments/ take the recorded time
--   published  by NVIDIA
--   guessed
local KiB, MiB = 1 << 10, 1 << 20

return {
  name = "h100",
  product = "NVIDIA H100 80GB HBM3",

  -- Measured.
  major = 9, minor = 0, clock_mhz = 1980,
  sms = 132, warp_size = 32,
  max_threads_per_block = 1024, max_warps_per_sm = 64, max_blocks_per_sm = 32,
  registers_per_sm = 65536, constant_bytes = 64 * KiB,
  shared_per_sm = 228 * KiB, shared_per_block = 48 * KiB,
  shared_per_block_opt_in = 227 * KiB, shared_reserved = 1 * KiB,

  -- Published.
  schedulers = 4, issue_width = 1, independent_lanes = true,
  max_thread_registers = 255, register_granule = 256, shared_granule = 128,
  banks = 32, sector_bytes = 32, line_bytes = 128,
  fp32_helps_int = true, splits_int64 = true,

  -- Lanes are published, but for the last, which like the latencies is measured.
  int = { lanes = 64, latency = 4 },
  fp32 = { lanes = 128, latency = 4 },
  fp64 = { lanes = 64, latency = 8 },
  sfu = { lanes = 16, latency = 18 },
  load_store = { lanes = 32, latency = 4 },
  texture = { lanes = 4, latency = 93 },
  control = { lanes = 32, latency = 4 },

  -- Measured.
  int_divide = { instructions = 18, sfu_instructions = 3, latency = 110 },
  float_divide = { instructions = 16, sfu_instructions = 2, latency = 57 },
  square_root = { instructions = 11, sfu_instructions = 1, latency = 52 },
  fast_sine = { instructions = 2, sfu_instructions = 1, latency = 23 },
  fast_math = { instructions = 6, sfu_instructions = 1, latency = 40 },
  library_math = { instructions = 26, sfu_instructions = 1, latency = 100 },
  power = { instructions = 74, sfu_instructions = 3, latency = 230 },
  register_reads = 2, crossing_latency = 1, shuffle_latency = 25, vote_latency = 14,
  branch = { condition_latency = 9, taken_latency = 7, divergence_latency = 21 },
  barrier = { latency = 13, warp_cycles = 2 },
  shared = { latency = 23, pass_latency = 2, pass_cycles = 1 },
  constant = { latency = 28, pass_latency = 11, pass_cycles = 2 },
  atomic = {
    shared_cycles = 1, shared_float_cycles = 18, global_cycles = 1.35, global_float_cycles = 3.4,
    combines = true,
  },
  request_cycles = 1.7, stores_in_flight = 192,
  port = { read_bytes_per_cycle = 64, write_bytes_per_cycle = 32, packet_cycles = 1 },

  -- Fitted.
  constant_cache = { bytes = 2 * KiB, miss_cycles = 16 },
  policy = "greedy-then-next", memory_queue = 8, tag_banks = 4, merge_cycles = 40,
  dispatch = {
    blocks_per_cycle = 0.86, latency = 360, warm_up = 400, warp_interval = 4, fetch_cycles = 2,
  },

  -- Sizes are published, latencies measured, and the rest fitted.
  l1 = {
    bytes = 256 * KiB, ways = 8, latency = 32, bytes_per_cycle = 512, line_cycles = 0.25,
    private = true, writes_through = true, holds_shared = true,
  },
  l2 = {
    bytes = 50 * MiB, duplicate_percent = 43, ways = 7, latency = 276, bytes_per_cycle = 7600,
    slices = 48, slice_bytes = 512, line_cycles = 0.79, fill_cycles = 0.56,
    write_cycles = 0.54, partial_write_cycles = 0.24,
  },
  dram = {
    bytes = 85017493504, latency = 700, spread_percent = 66, bytes_per_cycle = 1570,
    read_bytes = 64, channels = 80, line_cycles = 5, write_cost = 1.05,
  },

  gpus = 1,
  memory_bus_bits = 5120, memory_clock_mhz = 2619, -- Measured.
  -- Published: the generation, lanes and header. Guessed: the payload. The rest is fitted to
  -- assets/hardware/h100/transfers.tsv.
  pcie = {
    generation = 5, lanes = 16, payload_bytes = 256, header_bytes = 24,
    to_device_efficiency = 0.706, to_host_efficiency = 0.81,
    latency_us = 2.05, read_us = 1.4, setup_us = 1.6,
    copy_engines = 3, gpus_per_switch = 1,
    inline_bytes = 64 << 10, pinned_inline_bytes = 24 << 10, inline_gb_per_s = 3.2,
  },
  -- Published. It matters only with more than one GPU.
  nvlink = { topology = "switch", links = 18, gb_per_s = 25 },
  -- Fitted to the same recordings, but for the speed of host code, which is guessed.
  host = {
    instructions_per_us = 6000, call_us = 0.5, launch_us = 4.05, copy_us = 1.5,
    launch_setup_us = 0.8, memory_gb_per_s = 52.7, staging_bytes = 1 * MiB, cache_bytes = 3 * MiB,
    staging_gb_per_s = 13, uncached_staging_gb_per_s = 4.9, unstaging_gb_per_s = 8.3,
  },
  -- Guessed: we have no recording of unified memory.
  managed = { page_bytes = 64 * KiB, fault_us = 25, batch_pages = 8 },
}
