-- Every view, event, role, result and field of a machine that the first release names.
local views = {
  "source", "lanes", "warps", "threads", "variables", "arrays", "matrix", "flow", "banks", "constant", "sectors",
  "memory", "cache", "scheduler", "sm", "occupancy", "grid", "links", "spending", "topology", "pages", "counters",
  "roofline", "progress", "output",
}
local events = {
  "instruction", "branch", "divergence", "reunion", "shared_load", "shared_store", "pass", "conflict", "global_load",
  "global_store", "miss", "data_back", "barrier", "atomic", "block_start", "block_end", "launch", "launch_end",
  "copy", "copy_moving", "copy_end", "fault",
}
local roles = {
  "text", "faint", "strong", "figure", "code", "good", "bad", "warning", "active", "waiting", "stalled", "done",
  "idle", "read", "write", "wasted", "series_0", "series_1", "series_2", "series_3", "series_4", "series_5",
  "series_6", "series_7",
}
local results = {
  "active_lanes", "atomic_passes", "atomic_requests", "barriers", "blocks", "blocks_per_sm", "branches",
  "constant_passes", "constant_requests", "copied_bytes", "copies", "cycles", "divergent_branches", "dram_bytes",
  "dram_read_bytes", "dram_write_bytes", "error", "fault", "flops", "flops_per_byte", "gb_per_s", "global_load_bytes",
  "global_load_ideal_sectors", "global_load_requests", "global_load_sectors", "global_sectors", "global_store_bytes",
  "global_store_ideal_sectors", "global_store_requests", "global_store_sectors", "instructions", "kernel",
  "kernel_microseconds", "l1_hit_percent", "l1_hits", "l1_misses", "l2_hit_percent", "l2_hits", "l2_misses",
  "l3_hit_percent", "l3_hits", "l3_misses", "lane_instructions", "lane_use_percent", "limited_by",
  "load_efficiency_percent", "local_bytes", "local_load_sectors", "local_store_sectors", "microseconds",
  "mispredicted_branches", "occupancy_percent", "output", "page_faults", "peak_gb_per_s", "ready_cycles", "registers",
  "sectors_per_load", "sectors_per_store", "shared_bank_conflicts", "shared_bytes", "shared_load_requests",
  "shared_load_wavefronts", "shared_store_requests", "shared_store_wavefronts", "shared_wavefronts", "spilled_bytes",
  "stall_barrier_percent", "stall_branch_resolving_percent", "stall_cycles", "stall_lg_throttle_percent",
  "stall_long_scoreboard_percent", "stall_math_pipe_throttle_percent", "stall_mio_throttle_percent",
  "stall_no_instruction_percent", "stall_short_scoreboard_percent", "stall_wait_percent", "store_efficiency_percent",
  "texture_requests", "texture_sectors", "threads", "warp_switches", "warps", "warps_per_sm", "wavefronts_per_load",
  "wavefronts_per_store", "wire_bytes", "atomic_wait_cycles", "shared_lanes",
}
local machine_fields = {
  "atomic.combines", "atomic.global_cycles", "atomic.global_float_cycles", "atomic.shared_cycles",
  "atomic.shared_float_cycles", "banks", "barrier.latency", "barrier.warp_cycles", "branch.condition_latency",
  "branch.divergence_latency", "branch.misprediction_latency", "branch.taken_latency", "clock_mhz",
  "constant.latency", "constant.pass_cycles", "constant.pass_latency", "constant_bytes", "constant_cache.bytes",
  "constant_cache.miss_cycles", "control.lanes", "control.latency", "crossing_latency", "dispatch.blocks_per_cycle",
  "dispatch.fetch_cycles", "dispatch.latency", "dispatch.sm_interval", "dispatch.warm_up", "dispatch.warp_interval",
  "dram.bytes", "dram.bytes_per_cycle", "dram.channels", "dram.latency", "dram.line_cycles", "dram.read_bytes",
  "dram.spread_percent", "dram.write_cost", "fast_math.instructions", "fast_math.latency",
  "fast_math.sfu_instructions", "fast_sine.instructions", "fast_sine.latency", "fast_sine.sfu_instructions",
  "float_divide.instructions", "float_divide.latency", "float_divide.sfu_instructions", "fp32.lanes", "fp32.latency",
  "fp32_helps_int", "fp64.lanes", "fp64.latency", "gpus", "host.cache_bytes", "host.call_us", "host.copy_us",
  "host.instructions_per_us", "host.launch_setup_us", "host.launch_us", "host.memory_gb_per_s", "host.staging_bytes",
  "host.staging_gb_per_s", "host.uncached_staging_gb_per_s", "host.unstaging_gb_per_s", "independent_lanes",
  "int.lanes", "int.latency", "int_divide.instructions", "int_divide.latency", "int_divide.sfu_instructions",
  "issue_width", "l1.bytes", "l1.bytes_per_cycle", "l1.duplicate_percent", "l1.fill_cycles", "l1.holds_shared",
  "l1.latency", "l1.line_cycles", "l1.partial_write_cycles", "l1.private", "l1.slice_bytes", "l1.slices", "l1.ways",
  "l1.write_cycles", "l1.writes_through", "l2.bytes", "l2.bytes_per_cycle", "l2.duplicate_percent", "l2.fill_cycles",
  "l2.holds_shared", "l2.latency", "l2.line_cycles", "l2.partial_write_cycles", "l2.private", "l2.slice_bytes",
  "l2.slices", "l2.ways", "l2.write_cycles", "l2.writes_through", "l3.bytes", "l3.bytes_per_cycle",
  "l3.duplicate_percent", "l3.fill_cycles", "l3.holds_shared", "l3.latency", "l3.line_cycles",
  "l3.partial_write_cycles", "l3.private", "l3.slice_bytes", "l3.slices", "l3.ways", "l3.write_cycles",
  "l3.writes_through", "library_math.instructions", "library_math.latency", "library_math.sfu_instructions",
  "line_bytes", "load_store.lanes", "load_store.latency", "major", "managed.batch_pages", "managed.fault_us",
  "managed.page_bytes", "max_blocks_per_sm", "max_thread_registers", "max_threads_per_block", "max_warps_per_sm",
  "memory_bus_bits", "memory_clock_mhz", "memory_queue", "merge_cycles", "minor", "misses_in_flight", "name", "note",
  "nvlink.gb_per_s", "nvlink.links", "nvlink.topology", "pcie.copy_engines", "pcie.generation",
  "pcie.gpus_per_switch", "pcie.header_bytes", "pcie.inline_bytes", "pcie.inline_gb_per_s", "pcie.lanes",
  "pcie.latency_us", "pcie.payload_bytes", "pcie.pinned_inline_bytes", "pcie.read_us", "pcie.setup_us",
  "pcie.to_device_efficiency", "pcie.to_host_efficiency", "policy", "port.packet_cycles", "port.read_bytes_per_cycle",
  "port.write_bytes_per_cycle", "power.instructions", "power.latency", "power.sfu_instructions", "product",
  "register_granule", "register_reads", "registers_per_sm", "reorder_window", "request_cycles", "schedulers",
  "sector_bytes", "sfu.lanes", "sfu.latency", "shared.latency", "shared.pass_cycles", "shared.pass_latency",
  "shared_granule", "shared_per_block", "shared_per_block_opt_in", "shared_per_sm", "shared_reserved",
  "shuffle_latency", "sms", "splits_int64", "square_root.instructions", "square_root.latency",
  "square_root.sfu_instructions", "stores_in_flight", "switch_cycles", "tag_banks", "texture.lanes",
  "texture.latency", "vote_latency", "waits_for_stores", "warp_size",
}

local code = cuda "__global__ void set(int *a) { *a = 1; }"

local function run(gpu)
  gpu:launch(code.set, { block = 1 }, gpu:alloc("int", 1))
end

local function draw(canvas, r)
  for i, role in ipairs(roles) do
    canvas:text(0, i, "x", role)
  end
  for _, name in ipairs(results) do
    format("{" .. name .. "}", r)
  end
  for _, name in ipairs(machine_fields) do
    format("{" .. name .. "}", r.machine)
  end
end

local pauses = { title = "Events", run = run, draw = draw }
for i, event in ipairs(events) do
  pauses[i] = pause { at = event, text = event }
end

local steps = { title = "Names", step(pauses) }
for _, view in ipairs(views) do
  table.insert(steps, step { title = view, run = run, show = { view } })
end
return lesson(steps)
