-- Eight cores of a server CPU, after Intel's Skylake-SP: an estimate, for races against a GPU.
--
-- It runs a kernel as a good compiler would: as a loop over the threads, eight at a time in vector
-- instructions (a "warp"), with the blocks shared out among the cores (the "SMs"). A core has one
-- block at a time and stays with one warp until that ends or meets a barrier. It hides latency by
-- running ahead, out of order and past predicted branches, into the next warp's instructions.
-- Its memory is the host's, so a fair race leaves out the copies. Times are in cycles.
local KiB, MiB, GiB = 1 << 10, 1 << 20, 1 << 30

return {
  base = "classroom",
  name = "cpu",
  product = "8-core server CPU",
  note = "estimate",

  -- Published: the widths and latencies of AVX2 code, and the size of the reorder window.
  clock_mhz = 3000, sms = 8, schedulers = 1, warp_size = 8, issue_width = 4, reorder_window = 224,
  int = { lanes = 24, latency = 1 },
  fp32 = { lanes = 16, latency = 4 },
  fp64 = { lanes = 8, latency = 4 },
  sfu = { lanes = 8, latency = 4 },
  load_store = { lanes = 16, latency = 1 },
  control = { lanes = 16, latency = 1 },
  shuffle_latency = 3, vote_latency = 3,

  -- Guessed. Leaving a warp at a barrier means saving its registers and loading another's; an
  -- operating system's switch between threads would cost some thousands of cycles.
  switch_cycles = 30, policy = "greedy-then-oldest",
  branch = { misprediction_latency = 16 },
  dispatch = { blocks_per_cycle = 8 },
  barrier = { latency = 1 },
  texture = { lanes = 2, latency = 20 },
  int_divide = { instructions = 8, sfu_instructions = 8, latency = 26 },
  float_divide = { instructions = 1, sfu_instructions = 5, latency = 11 },
  square_root = { instructions = 1, sfu_instructions = 6, latency = 12 },
  fast_sine = { instructions = 12, sfu_instructions = 6, latency = 36 },
  fast_math = { instructions = 8, sfu_instructions = 4, latency = 24 },
  library_math = { instructions = 20, sfu_instructions = 10, latency = 50 },
  power = { instructions = 60, sfu_instructions = 30, latency = 130 },

  -- Chosen so that any CUDA launch fits. Shared and constant memory are just memory in L1.
  max_blocks_per_sm = 1, max_warps_per_sm = 128, registers_per_sm = 1 * MiB, register_granule = 1,
  banks = 16, memory_queue = 64, stores_in_flight = 56,
  shared = { latency = 5, pass_latency = 1, pass_cycles = 1 },
  constant = { latency = 5, pass_latency = 1, pass_cycles = 1 },
  atomic = { shared_cycles = 2, shared_float_cycles = 4, global_cycles = 18, global_float_cycles = 24 },

  -- Sizes are published, and latencies measured by others. Rates are guessed, as is the number of
  -- misses that a core overlaps, which includes those of its prefetchers.
  sector_bytes = 64, line_bytes = 64, misses_in_flight = 20,
  l1 = {
    bytes = 32 * KiB, ways = 8, latency = 4, bytes_per_cycle = 128, line_cycles = 0,
    private = true, writes_through = false,
  },
  l2 = { bytes = 1 * MiB, ways = 16, latency = 14, bytes_per_cycle = 48, private = true },
  l3 = { bytes = 11 * MiB, ways = 11, latency = 70, bytes_per_cycle = 128, slices = 8 },
  dram = { bytes = 64 * GiB, latency = 270, bytes_per_cycle = 35, read_bytes = 64, channels = 6 },

  -- Guessed: waking the threads of a parallel loop.
  host = { launch_us = 0.5, launch_setup_us = 0.5 },
  pcie = { latency_us = 0.2 },
  nvlink = { topology = "none" },
}
