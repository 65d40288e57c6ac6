local summing = cuda [[
__global__ void sum(float *out, const float *in, int n)
{
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    float total = 0;
#pragma unroll 1
    for (int i = t; i < n; i += gridDim.x * blockDim.x)
        total += in[i];
    out[t] = total;
}
]]

local grinding = cuda [[
__global__ void grind(float *out, float a)
{
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    float x = t, y = t + 1;
    for (int k = 0; k < 16; k++)
        x = x * a + 1, y = y * a + 1;
    out[t] = x + y;
}
]]

local WEIGH = [=[
__global__ void weigh(float *data, const int *order, const float *weights, int n)
{
%s
    int first = blockIdx.x * blockDim.x + threadIdx.x;
#pragma unroll 1
    for (int i = first; i < n; i += gridDim.x * blockDim.x) {
        float x = data[order[i]], y = 0;
#pragma unroll %d
        for (int k = 0; k < WEIGHTS; k++) y = y * x + %s;
        data[order[i]] = y;
    }
}
]=]

local WEIGHING = {
  registers = cuda(WEIGH:format([[
    float w[WEIGHTS];
#pragma unroll
    for (int k = 0; k < WEIGHTS; k++) w[k] = weights[k];]], 128, "w[k]")),
  block = cuda(WEIGH:format([[
    __shared__ float w[WEIGHTS];
    if (threadIdx.x < WEIGHTS) w[threadIdx.x] = weights[threadIdx.x];
    __syncthreads(); // Waits until the whole table is there.]], 16, "w[k]")),
  thread = cuda(WEIGH:format([[
    __shared__ float w[WEIGHTS][128];
    for (int k = 0; k < WEIGHTS; k++) w[k][threadIdx.x] = weights[k];]], 16, "w[k][threadIdx.x]")),
}

local VOTES = [=[
// Each thread finds how often the commonest of its 6 digits (0 to 15)
// occurs. Blocks have 128 threads, and a thread uses only its own
// column of counts.
__global__ void commonest(int *out, const int *digits, int n)
{
    __shared__ %s;
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t, most = 0;
    if (i >= n) return;
    for (int d = 0; d < 16; d++) counts[d][t] = 0;
#pragma unroll 1
    for (int k = 0; k < 6; k++)
        most = max(most, ++counts[digits[k * n + i]][t]);
    out[i] = most;
}
]=]

local KiB = 1024

-- One SM, with memory slow enough that warps are worth having.
local ONE_SM = { base = "classroom", sms = 1, dram = { latency = 160 } }

-- What one of an H100's four schedulers has, and its wait for memory.
local QUARTER_SM = {
  base = "classroom",
  sms = 1,
  max_threads_per_block = 512,
  max_warps_per_sm = 16,
  registers_per_sm = 16384,
  dram = { latency = 700 },
}

-- `shared` is only reserved, to take up room.
local function launch_sum(gpu, total, block, shared)
  local shape = { grid = total // block, block = block, shared = shared }
  gpu:launch(summing.sum, shape, gpu:alloc("float", total), gpu:alloc("float", 4 * total, 1), 4 * total)
end

local function sum(gpu, knobs)
  launch_sum(gpu, 2048, 128, knobs.shared)
end

local function sum_in_blocks(gpu, knobs)
  launch_sum(gpu, 3072, knobs.block, 0)
end

local function grind(gpu, knobs)
  gpu:launch(grinding.grind, { grid = 24, block = 128, shared = knobs.shared }, gpu:alloc("float", 3072), 0.5)
end

local function weigh(gpu, copy, weights, grid, block)
  local code, n = WEIGHING[copy]:with { WEIGHTS = weights }, 2 * grid * block
  local data, order = gpu:alloc("float", n, 0.5), gpu:alloc("int", n, function(i) return i end)
  gpu:launch(code.weigh, { grid = grid, block = block }, data, order, gpu:alloc("float", weights, 1), n)
end

local function room_for(blocks)
  return 48 * KiB // blocks
end

return lesson {
  title = "Occupancy",
  summary = "What decides how many warps an SM holds, and when more of them do not help.",
  needs = { "scheduling" },
  machine = ONE_SM,
  optimise = true,

  compare {
    title = "Four bytes more",
    a = { label = "24,580 bytes a block", run = sum, knobs = { shared = 24 * KiB + 4 } },
    b = { label = "24,576 bytes a block", run = sum, knobs = { shared = 24 * KiB } },
    show = { "grid" },
    more = { "occupancy", "scheduler" },
    ask = [[A block can reserve some of its SM's **shared memory**, a small, fast scratchpad. A and B run the same
      kernel, which never touches it, but A's blocks reserve four bytes more. What does that cost?]],
    choices = { "Nothing", "A few percent", "About half the speed" },
    answer = 3,
    why = [[A takes **{speedup}× as long**. The SM has {a.machine.shared_per_sm:bytes} of shared memory: just
      enough for two of B's blocks, and not quite for two of A's. With half the warps, half as many waits for memory
      overlap.]],
    claim("four bytes halve the blocks and nearly the speed", function(r)
      return r.a.blocks_per_sm == 1 and r.b.blocks_per_sm == 2 and r.speedup > 1.7
    end),
  },

  step {
    title = "Four budgets",
    run = function(gpu) launch_sum(gpu, 3072, 256, 14 * KiB) end,
    show = { "occupancy" },
    more = { "grid", "scheduler" },
    text = [[A block takes its share of four things when it starts, and keeps them until it ends: places for its warps,
      one block slot, registers and shared memory. Each bar is what the SM has, and each piece is one block.]],
    pause {
      at = "global_load",
      nth = 4,
      text = [[{blocks_per_sm} blocks are in. Three budgets have room for another, but shared memory has not, and blocks
        come only whole. The **tightest** budget decides.]],
    },
    after = [[The SM held {warps_per_sm} warps of a possible {machine.max_warps_per_sm}. That share,
      {occupancy_percent:0}%, is the kernel's **occupancy**. It counts the warps that the scheduler can choose from,
      and says nothing of how busy they are.]],
    claim("shared memory alone allows three blocks", function(r) return r.blocks_per_sm == 3 end),
  },

  predict {
    title = "The size of a block",
    run = sum_in_blocks,
    knobs = { block = { 32, 128, 768, 1024 } },
    show = { "occupancy" },
    more = { "grid", "scheduler" },
    ask = [[No shared memory now, and blocks of {threads} threads. The SM has places for {machine.max_warps_per_sm}
      warps and slots for {machine.max_blocks_per_sm} blocks. How many **warps** will it hold?]],
    answer = "warps_per_sm",
    unit = "{value|warp|warps}",
    why = function(r)
      if r.block == 32 then
        return [[Only {warps_per_sm}, and the run takes **{cycles} cycles**. Each tiny block uses up a whole slot,
          so the slots run out while most places for warps are empty. Press **k** for larger blocks.]]
      elseif r.block == 768 then
        return [[{warps_per_sm}, and **{cycles} cycles**. A second block of this size does not fit, and the places that
          are left over go unused. Press **k** for the next size.]]
      end
      return [[All {warps_per_sm}, and **{cycles} cycles**. Blocks of {threads} threads fill the SM exactly. 128 or
        256 is the usual choice: such blocks do so on most GPUs, and pack well when another budget is tight. Press **k**
        for the next size.]]
    end,
    claim("only 128 and 1024 fill the SM", function(r)
      return (r.occupancy_percent == 100) == (r.block == 128 or r.block == 1024)
    end),
  },

  step {
    title = "Registers",
    machine = QUARTER_SM,
    run = function(gpu, knobs) weigh(gpu, "registers", knobs.weights, 8, 64) end,
    knobs = { weights = { 64, 8, 32, 128 } },
    show = { "source", "occupancy" },
    line = "float w[",
    more = { "grid" },
    text = [[The compiler gives a thread registers for all the values that it must hold at once. Here each thread
      keeps an array of {weights} weights. This SM has a quarter of the registers and warps of an H100's.]],
    after = function(r)
      if r.occupancy_percent == 100 then
        return [[{registers} registers a thread leave room for all {warps_per_sm} warps. Up to 32 are free in this
          sense, here as on an H100. Press **k** for a larger array.]]
      end
      return [[With {registers} registers a thread, only {warps_per_sm} warps fit: an occupancy of
        **{occupancy_percent:0}%**. Every thread on the SM needs its own, running or not. Press **k** for
        another size.]]
    end,
    claim("only the smallest array leaves room for all warps", function(r)
      return (r.occupancy_percent == 100) == (r.weights == 8) and r.spilled_bytes == 0
    end),
  },

  predict {
    title = "Not a simple division",
    machine = "h100",
    run = function(gpu) weigh(gpu, "registers", 32, 1, 256) end,
    max_registers = 33,
    show = { "occupancy" },
    more = { "source" },
    values = function(r)
      local granule = r.machine.register_granule // r.machine.warp_size
      return {
        plain = r.machine.registers_per_sm / (r.threads * r.registers),
        granule = granule,
        rounded = (r.registers + granule - 1) // granule * granule,
      }
    end,
    ask = [[A whole H100 SM has {machine.registers_per_sm} registers. A block has {threads} threads that use
      {registers} each, and dividing gives {plain:1}. How many blocks fit? The picture holds a clue.]],
    answer = "blocks_per_sm",
    unit = "{value|block|blocks}",
    why = [[Only {blocks_per_sm}. A thread gets its registers in lots of {granule}, so {registers} cost as much
      as {rounded}. Shared memory is rounded up too. So occupancy falls in **steps**: one register can cost nothing,
      or a whole block.]],
    claim("rounding costs a block", function(r) return r.blocks_per_sm < math.floor(r.plain) end),
  },

  compare {
    title = "Move the array",
    machine = QUARTER_SM,
    knobs = { copy = { "block", "thread" } },
    run = function(gpu, knobs) weigh(gpu, knobs.copy, 64, 8, 128) end,
    a = { label = "registers", knobs = { copy = "registers" } },
    b = { label = "shared" },
    show = { "occupancy" },
    more = { "scheduler", "source" },
    text = [[In A, each thread holds the same 64 weights in its registers. B keeps them in shared memory instead,
      with one copy for each **{copy}**, and must load each weight whenever it needs it.]],
    after = function(r)
      if r.copy == "block" then
        return [[Registers fell from {a.registers} to {b.registers}, warps rose from {a.warps_per_sm} to
          {b.warps_per_sm}, and B is **{speedup}× faster** despite its extra loads. What if each thread needed
          weights of its own? Press **k**.]]
      end
      return [[Now shared memory runs out instead, at {b.warps_per_sm} warps, and B runs at **{speedup:2}×** A's speed.
        An SM has less shared memory than it has registers. Moving an array pays when threads can **share** it, or
        when that budget has room to spare.]]
    end,
    claim("only a shared copy pays", function(r)
      if r.copy == "block" then
        return r.speedup > 1.3 and r.b.warps_per_sm >= 2 * r.a.warps_per_sm
      end
      return r.speedup < 1 and r.b.warps_per_sm <= r.a.warps_per_sm
    end),
  },

  compare {
    title = "Is more always better?",
    a = { label = "occupancy 25%", run = grind, knobs = { shared = room_for(2) } },
    b = { label = "occupancy 100%", run = grind, knobs = { shared = 0 } },
    show = { "scheduler" },
    more = { "occupancy", "source" },
    ask = [[This kernel only does arithmetic, and never waits for a load. A's SM holds {a.warps_per_sm} of its warps at
      a time, and B's holds {b.warps_per_sm}. How much faster is B?]],
    choices = { "Not at all", "Twice", "Four times" },
    answer = 1,
    why = [[{a.cycles} cycles against {b.cycles}. A's scheduler already issues in nearly every cycle, so B's extra warps
      only stand in line. Occupancy is a means to hide latency, and is worth nothing once that is hidden.]],
    claim("occupancy makes no difference", function(r)
      return math.abs(r.speedup - 1) < 0.05 and r.a.occupancy_percent == 25 and r.b.occupancy_percent == 100
    end),
  },

  step {
    title = "Where the curve flattens",
    figure = function()
      local narrow = { base = "classroom", sms = 1, dram = { latency = 160, bytes_per_cycle = 8 } }
      local rows = {
        title = "Speed against 4 warps, simulated",
        columns = { "warps on the SM", "loads", "loads, narrow memory", "arithmetic" },
      }
      local first = {}
      for i, blocks in ipairs { 1, 2, 4, 8 } do
        rows[i] = { 4 * blocks }
        for j, kind in ipairs { { sum, ONE_SM }, { sum, narrow }, { grind, ONE_SM } } do
          local knobs = { shared = room_for(blocks) }
          local cycles = measure { run = kind[1], machine = kind[2], knobs = knobs, optimise = true }.cycles
          first[j] = first[j] or cycles
          rows[i][j + 1] = first[j] / cycles
        end
      end
      return plot(rows)
    end,
    text = [[Warps help until something else is full: the scheduler, a unit, or the bytes that memory can deliver in a
      cycle, its **bandwidth**. So before you fight for occupancy, look whether the SM is really waiting on latency.]],
  },

  challenge {
    title = "Challenge: make room",
    starter = cuda(VOTES:format "int counts[16][512]"),
    solution = cuda(VOTES:format "short counts[16][128]"),
    cases = { { n = 1024 }, function() return { n = math.random(257, 319) } end },
    max_cycles = 20000,
    run = function(gpu, case, code)
      -- The last thread's digits are all alike, which chance would hardly ever bring about.
      local function digit(i) return i % case.n == case.n - 1 and 15 or math.random(0, 15) end
      local digits = gpu:alloc("int", 6 * case.n, digit):named "digits"
      local out = gpu:alloc("int", case.n, -1):named "out"
      gpu:launch(code.commonest, { grid = (case.n + 127) // 128, block = 128 }, out, digits, case.n)
    end,
    expect = function(r)
      return {
        out = function(i)
          local counts, most = {}, 0
          for k = 0, 5 do
            local digit = r.inputs.digits[k * r.n + i]
            counts[digit] = (counts[digit] or 0) + 1
            most = math.max(most, counts[digit])
          end
          return most
        end,
      }
    end,
    show = { "source", "occupancy" },
    line = 6,
    more = { "scheduler", "grid" },
    text = "This kernel spends its time waiting for loads, with only one block on the SM. Make room for eight.",
    goal {
      text = "Occupancy is 100%",
      holds = function(r) return r.occupancy_percent == 100 end,
      feedback = "A block takes {shared_bytes:bytes}.",
    },
    goal {
      text = "No array is pushed out to slow memory",
      holds = function(r) return r.local_bytes == 0 and r.global_written_bytes <= 4 * r.n end,
      feedback = "An array that is indexed by data cannot stay in registers, and global memory is as slow.",
    },
    hints = {
      "How many of the columns of `counts` does a block use?",
      "Eight blocks must fit in 48 KiB. How large can a count get, and what type would hold it?",
    },
    why = [[A block needs only 128 columns, which lets six blocks in. No count passes 6, so a `short` will do, and then
      all eight fit.]],
  },

  step {
    title = "On a real H100",
    figure = function()
      local real = recorded("counters", { program = "block_size" })
      local rows = {
        title = "Time to add two vectors, measured on an H100",
        columns = { "threads a block", "time", "occupancy (computed)" },
      }
      for i, block in ipairs { 32, 64, 128, 256, 512, 1024 } do
        local function run(gpu) launch_sum(gpu, block, block, 0) end
        local fit = measure { run = run, machine = "h100", optimise = true }
        local occupancy = { fit.occupancy_percent, "{value:0}%" }
        rows[i] = { block, { real[i].nanoseconds / 1000, "{value:time}" }, occupancy, marked = block == 256 }
      end
      return bars(rows)
    end,
    text = [[
      - Warps, block slots, registers and shared memory: the tightest decides.
      - Blocks come whole and budgets are rounded, so occupancy falls in steps.
      - More warps help only while there is latency to hide. Measure the time:
        above, small blocks are slow even at 100%, as each takes time to start.]],
  },
}
