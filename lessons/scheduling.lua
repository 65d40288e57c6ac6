local summing = cuda [[
__global__ void sum(float *out, const float *in, int n)
{
    float total = 0;
#pragma unroll 1
    for (int i = threadIdx.x; i < n; i += blockDim.x)
        total += in[i];
    out[threadIdx.x] = total;
}
]]

local once = cuda [[
__global__ void once(int *data)
{
    int i = threadIdx.x;
    int x = data[i];
    int y = i * i + 1;
    data[i] = x + y;
}
]]

local chains = cuda [[
__global__ void chain(float *out, float a, float x)
{
    x *= a;  x *= a;  x *= a;
    x *= a;  x *= a;  x *= a;
    *out = x;
}
]]

local rounds = cuda [[
__global__ void chains(float *out, float a)
{
    float x[CHAINS], total = 0;
    for (int c = 0; c < CHAINS; c++) x[c] = threadIdx.x + c;
#pragma unroll
    for (int k = 0; k < STEPS / CHAINS; k++)
        for (int c = 0; c < CHAINS; c++)
            x[c] = x[c] * a + 1;
    for (int c = 0; c < CHAINS; c++) total += x[c];
    out[threadIdx.x] = total;
}
]]

local loads = cuda [[
__global__ void in_turn(float *out, const float *in)
{
    int i = threadIdx.x;
    out[i] = in[i];
    out[i + 32] = in[i + 32];
    out[i + 64] = in[i + 64];
    out[i + 96] = in[i + 96];
}

__global__ void together(float *out, const float *in)
{
    int i = threadIdx.x;
    float a = in[i], b = in[i + 32], c = in[i + 64], d = in[i + 96];
    out[i] = a, out[i + 32] = b, out[i + 64] = c, out[i + 96] = d;
}
]]

local SCALE = [[
// One warp does all the work. n is any size.
__global__ void scale(float *out, const float *in, int n)
{
%s
}
]]

local ONE_AT_A_TIME = [[
    for (int i = threadIdx.x; i < n; i += 32)
        out[i] = 2 * in[i] + 1;]]

local FOUR_AT_A_TIME = [[
    for (int i = threadIdx.x; i < n; i += 4 * 32) {
        float x[4];
        for (int k = 0; k < 4; k++)
            x[k] = i + 32 * k < n ? in[i + 32 * k] : 0;
        for (int k = 0; k < 4; k++)
            if (i + 32 * k < n) out[i + 32 * k] = 2 * x[k] + 1;
    }]]

local H100_FLOATS = { base = "classroom", fp32 = { latency = 4 } }

-- Runs on it are short enough for a column a cycle.
local QUICK = { base = "classroom", fp32 = { latency = 4 }, dram = { latency = 20 }, waits_for_stores = false }

local function sum(gpu, warps, rows)
  gpu:launch(summing.sum, { block = 32 * warps }, gpu:alloc("float", 32 * warps), gpu:alloc("float", 32 * rows, 1),
    32 * rows)
end

local function six_rows_each(gpu, knobs)
  sum(gpu, knobs.warps, 6 * knobs.warps)
end

local function share_rows(gpu, knobs)
  sum(gpu, knobs.warps, 128)
end

local function load_once(gpu, knobs)
  gpu:launch(once.once, { block = 32 * knobs.warps }, gpu:alloc("int", 32 * knobs.warps, 7))
end

local function run_chains(gpu, knobs)
  local code = rounds:with { CHAINS = knobs.chains, STEPS = knobs.steps }
  gpu:launch(code.chains, { block = 32 }, gpu:alloc("float", 32), 0.5)
end

local function copy_with(kernel)
  return function(gpu)
    gpu:launch(kernel, { block = 32 }, gpu:alloc("float", 128), gpu:alloc("float", 128, 1))
  end
end

local function busy_share(r)
  return { busy = 100 * r.instructions / (r.cycles + 1) } -- Cycle 0 counts too.
end

return lesson {
  title = "Warp scheduling",
  summary = "How a GPU hides its waiting, with other warps and with independent instructions.",
  needs = { "sm" },
  optimise = true,

  compare {
    title = "Three times the work",
    a = { label = "3 warps, 576 numbers", run = six_rows_each, knobs = { warps = 3 } },
    b = { label = "1 warp, 192 numbers", run = six_rows_each, knobs = { warps = 1 } },
    show = { "scheduler" },
    more = { "progress", "source" },
    ask = [[Each warp adds up 192 numbers from memory. A has three warps and B has one, on an SM that can issue only one
      instruction a cycle. How much longer does A take?]],
    choices = { "Hardly any longer", "Twice as long", "Three times as long" },
    answer = 1,
    why = [[Three times the work took **{speedup:2}× the time**, with no more hardware. Look at B's row: it is
      nearly all one thin line. A's other two warps fitted into that.]],
    notes = "The last lesson showed that warps take turns at the units, so expect votes for three times.",
    claim("three warps take hardly longer than one", function(r) return r.speedup < 1.3 end),
  },

  step {
    title = "The thin line",
    machine = QUICK,
    run = load_once,
    knobs = { warps = 1 },
    optimise = false,
    values = busy_share,
    show = { "source", "scheduler" },
    more = { "memory", "sm" },
    text = [[Here is one warp with one load, and a column for each cycle. The time from issuing an instruction until
      its result can be used is its **latency**.]],
    pause {
      at = "instruction",
      line = "int y =",
      text = "The load is on its way, and the warp has gone straight on: this line does not need `x`.",
    },
    pause {
      at = "global_load",
      plus = 12,
      highlight = { lines = { 6 } },
      point = { line = "x + y", label = "needs x" },
      text = [[The next line does need `x`. A warp issues its instructions in order, so it can do nothing else until the
        value arrives. It is **stalled**.]],
    },
    after = [[The scheduler issued in only {busy:0}% of the cycles. And our memory is kind, with a latency of
      {machine.dram.latency} cycles. An H100's takes about 700.]],
    claim("the scheduler is mostly idle", function(r) return r.busy < 35 end),
  },

  step {
    title = "Four states",
    machine = QUICK,
    run = load_once,
    knobs = { warps = 4 },
    optimise = false,
    values = busy_share,
    show = { "scheduler" },
    more = { "source", "sm" },
    text = "Now four warps run that kernel. In every cycle, each of them is in one of four states.",
    pause {
      at = "instruction",
      nth = 2,
      text = [[All four are able to issue, and the scheduler picks one. That warp is **selected**, and the others are
        **ready**: they lack nothing but their turn.]],
    },
    pause {
      at = "global_load",
      nth = 3,
      text = [[The first warps are **stalled** on their loads. The scheduler passes over them and selects a ready one,
        which sends off its own load. The waits now overlap.]],
    },
    pause {
      at = "global_store",
      nth = 3,
      text = [[The values come back, and each warp wakes in turn. One that has run its last
        instruction is **completed**.]],
    },
    after = [[No load came back sooner than before. But the SM did other work meanwhile, and issued in {busy:0}% of
      the cycles. This is **latency hiding**.]],
    claim("four warps are much busier than one", function(r) return r.busy > 40 end),
  },

  predict {
    title = "The price of a switch",
    machine = QUICK,
    run = function(gpu)
      gpu:launch(chains.chain, { block = 128 }, gpu:alloc("float", 1), 2, 1)
    end,
    optimise = false,
    show = { "scheduler" },
    more = { "sm", "source" },
    ask = [[To switch threads, a CPU's operating system saves one set of registers and loads another, which takes
      thousands of cycles all told. How many cycles does an SM lose when it switches warps?]],
    answer = 0,
    unit = "{value|cycle|cycles}",
    pause {
      at = "instruction",
      line = 4,
      nth = 8,
      text = [[Each warp waits {machine.fp32.latency} cycles for its last product, so the scheduler switches in every
        cycle. Yet the `issued` row has no gap.]],
    },
    why = [[None. Every warp on an SM keeps its registers **in place** from start to end, so there is nothing to save.
      Using many registers does not make a switch dearer. It only means that fewer warps fit.]],
    claim("switching leaves no gaps", function(r) return r.instructions > 0.6 * r.cycles end),
  },

  step {
    title = "How many warps are enough?",
    run = share_rows,
    knobs = { warps = { 2, 4, 8, 16 } },
    values = busy_share,
    show = { "scheduler" },
    more = { "progress", "source" },
    text = [[This time the job is fixed, and {warps} warps share it. Watch the gaps in the `issued` row,
      then press **k** to double the warps. When do you expect that to stop paying?]],
    after = function(r)
      if r.warps < 8 then
        return [[**{cycles} cycles** with {warps} warps, issuing {busy:0}% of the time. There are still cycles in which
          every warp is stalled. Press **k** for more warps.]]
      end
      return [[**{cycles} cycles** with {warps} warps, issuing {busy:0}% of the time. The waits are covered, and more
        warps only queue. The number needed is about the latency divided by the cycles that a warp spends
        issuing between two waits.]]
    end,
    claim("eight warps cover the wait", function(r) return (r.busy > 75) == (r.warps >= 8) end),
  },

  step {
    title = "A longer wait needs more",
    figure = function()
      local real = recorded("counters", { program = "latency_hiding" })
      local rows = {
        title = "Speed against one warp, for a loop of loads on one SM",
        columns = { "warps", "simulated here", "measured on an H100" },
        log_x = true,
        log_y = true,
      }
      local alone
      for i, warps in ipairs { 1, 2, 4, 8, 16, 32 } do
        local cycles = measure { run = function(gpu) sum(gpu, warps, 512) end, optimise = true }.cycles
        alone = alone or cycles
        rows[i] = { warps, alone / cycles, real[1].cycles / real[i].cycles }
      end
      return plot(rows)
    end,
    text = [[Our small GPU levels off. A real SM has far longer waits to fill, and four schedulers to feed: going
      from 16 warps to 32 still doubles its speed. It has room for only 64, so warps alone are often not enough.]],
  },

  compare {
    title = "One warp, four chains",
    machine = H100_FLOATS,
    a = { label = "one chain of 128", run = run_chains, knobs = { chains = 1, steps = 128 } },
    b = { label = "four chains of 32, interleaved", run = run_chains, knobs = { chains = 4, steps = 128 } },
    show = { "scheduler" },
    more = { "sm", "source" },
    ask = [[One warp does 128 multiply-adds, each with a latency of {a.machine.fp32.latency} cycles, as on an H100. In
      A each needs the result of the one before. B takes turns among four variables. Which finishes first?]],
    choices = { "A, clearly", "B, clearly", "They tie" },
    answer = 2,
    why = [[B is **{speedup}× faster**. By the time it comes back to a variable, that result is ready. Instructions
      that do not need each other can be in a pipeline together: this is **instruction-level parallelism**.]],
    claim("four chains are much faster", function(r) return r.speedup > 2.5 end),
  },

  compare {
    title = "Ask first, use later",
    a = { label = "load, store, load, store...", run = copy_with(loads.in_turn) },
    b = { label = "four loads, then four stores", run = copy_with(loads.together) },
    show = { "scheduler" },
    more = { "source", "memory" },
    text = [[The same trick works on memory. Each thread copies four floats. Remember that a warp does not stall at a
      load, but at the first **use** of its value. Count the thin lines.]],
    after = [[B waits once for all four, and is **{speedup}× faster**. The compiler moves loads up when it can, but in
      A it must not: for all it knows `out` overlaps `in`, and a store would change what the next load reads.]],
    claim("grouped loads are much faster", function(r) return r.speedup > 2 end),
  },

  challenge {
    title = "Challenge: one warp, less waiting",
    starter = cuda(SCALE:format(ONE_AT_A_TIME)),
    solution = cuda(SCALE:format(FOUR_AT_A_TIME)),
    cases = { { n = 512 }, function() return { n = math.random(1121, 1151) } end },
    run = function(gpu, case, code)
      local input = gpu:alloc("float", case.n, function() return math.random(99) end):named "input"
      gpu:launch(code.scale, { block = 32 }, gpu:alloc("float", case.n, -1):named "out", input, case.n)
    end,
    expect = function(r)
      return { out = function(i) return 2 * r.inputs.input[i] + 1 end }
    end,
    show = { "source", "scheduler" },
    more = { "memory", "counters" },
    text = "You cannot have more warps. Make this one wait for several loads at once. `out` and `in` do not overlap.",
    goal {
      text = "At most one cycle an element",
      holds = function(r) return r.cycles <= r.n end,
      feedback = "It takes {cycles} cycles.",
    },
    hints = {
      "Let each trip of the loop handle four elements: `i`, `i + 32`, `i + 64` and `i + 96`.",
      "Load all four into variables before the first store, and check each index against `n`.",
    },
    why = [[Four loads are in flight together, so the warp waits a quarter as often. Marking the pointers
      `__restrict__` promises that they do not overlap, so that a compiler may do the same. The price is registers
      to hold the values.]],
  },

  step {
    title = "On a real H100",
    figure = function()
      local real = recorded("counters", { program = "ilp_chains" })
      local rows = {
        title = "Speed of one warp a scheduler, measured on an H100",
        columns = { "chains", "speed", "simulated here" },
      }
      local function cycles(count)
        local knobs = { chains = count, steps = 512 }
        return measure { run = run_chains, knobs = knobs, machine = H100_FLOATS, optimise = true }.cycles
      end
      for i, count in ipairs { 1, 2, 4, 8 } do
        local ours = { cycles(1) / cycles(count), "{value:1}×" }
        rows[i] = { count, { real[1].cycles / real[i].cycles, "{value:1}×" }, ours }
      end
      return bars(rows)
    end,
    text = [[
      - A warp is selected, ready, stalled or completed. Switching is free.
      - Latency is hidden by other warps, and by independent instructions.
      - Once the scheduler issues in every cycle, more of either gains nothing.]],
  },
}
