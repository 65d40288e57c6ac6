local TREE = [[
__global__ void sum(float *in, float *out)
{
    __shared__ float part[BLOCK];
    unsigned t = threadIdx.x;
    part[t] = in[blockIdx.x * BLOCK + t];
    __syncthreads();
%s
        __syncthreads();
    }
    if (t == 0)
        atomicAdd(out, part[0]);
}
]]

local TREES = {
  interleaved = cuda(TREE:format [[
    for (unsigned s = 1; s < BLOCK; s *= 2) {
        if (t % (2 * s) == 0)
            part[t] += part[t + s];]]),
  strided = cuda(TREE:format [[
    for (unsigned s = 1; s < BLOCK; s *= 2) {
        unsigned k = 2 * s * t;
        if (k < BLOCK)
            part[k] += part[k + s];]]),
  sequential = cuda(TREE:format [[
    for (unsigned s = BLOCK / 2; s > 0; s /= 2) {
        if (t < s)
            part[t] += part[t + s];]]),
}

local atomic = cuda [[
__global__ void sum(float *in, float *out)
{
    atomicAdd(out, in[blockIdx.x * BLOCK + threadIdx.x]);
}
]]

local one_warp = cuda [[
__global__ void sum(int *in, int *out)
{
    int v = in[threadIdx.x];
    for (int s = warpSize / 2; s > 0; s /= 2) {
        int other = __shfl_down_sync(~0u, v, s);
        v += other;
    }
    if (threadIdx.x == 0)
        *out = v;
}
]]

local shuffled = cuda [[
__global__ void sum(float *in, float *out)
{
    __shared__ float part[BLOCK / 32];
    unsigned t = threadIdx.x;
    float v = 0;
    for (int i = 0; i < EACH; i++)
        v += in[(blockIdx.x * EACH + i) * BLOCK + t];
    for (int s = 16; s > 0; s /= 2)
        v += __shfl_down_sync(~0u, v, s);
    if (t % 32 == 0)
        part[t / 32] = v;
    __syncthreads();
    if (t < 32) {
        v = t < BLOCK / 32 ? part[t] : 0;
        for (int s = BLOCK / 64; s > 0; s /= 2)
            v += __shfl_down_sync(~0u, v, s);
        if (t == 0)
            atomicAdd(out, v);
    }
}
]]

local HOTTEST = [[
// Leaves the highest of n temperatures in *out, which starts at -1000.
// It is launched with 2 blocks of 64 threads, whatever n is.
__global__ void hottest(const int *in, int *out, int n)
{
    int first = blockIdx.x * blockDim.x + threadIdx.x;
%s}
]]

local EVERYONE_ASKS = [[
    for (int i = first; i < n; i += gridDim.x * blockDim.x)
        atomicMax(out, in[i]);
]]

local ONE_ASKS = [[
    __shared__ int part[2];
    int best = -1000;
    for (int i = first; i < n; i += gridDim.x * blockDim.x)
        best = max(best, in[i]);
    for (int s = 16; s > 0; s /= 2)
        best = max(best, __shfl_down_sync(~0u, best, s));
    if (threadIdx.x % 32 == 0)
        part[threadIdx.x / 32] = best;
    __syncthreads();
    if (threadIdx.x == 0)
        atomicMax(out, max(part[0], part[1]));
]]

local ONE_SM = { base = "h100", name = "h100", note = "one SM", sms = 1 }
local BLOCK, COUNT = 256, 8192
local DIGITS = { 3, 1, 4, 1, 5, 9, 2, 6 }

-- Sums COUNT ones, with `each` of them to a thread.
local function racer(label, code, each)
  local kernel, blocks = code:with { BLOCK = BLOCK, EACH = each or 1 }.sum, COUNT // BLOCK // (each or 1)
  return {
    label = label,
    machine = ONE_SM,
    optimise = true,
    run = function(gpu)
      gpu:launch(kernel, { grid = blocks, block = BLOCK }, gpu:alloc("float", COUNT, 1), gpu:alloc("float", 1))
    end,
  }
end

local function timed(name)
  return measure { run = racer(name, TREES[name] or shuffled).run, machine = ONE_SM, optimise = true }
end

local function eight_values(order)
  return function(gpu)
    gpu:launch(TREES[order]:with { BLOCK = 8 }.sum, { block = 8 }, gpu:alloc("float", DIGITS), gpu:alloc("float", 1))
  end
end

local function sums_agree(r) return r.a.arrays.out[0] == COUNT and r.b.arrays.out[0] == COUNT end

local function on_classroom(racing)
  racing.machine = { base = "classroom", schedulers = 4 }
  return racing
end

return lesson {
  title = "Adding up an array",
  summary = "A famous ladder of optimisations, and which of its rungs still hold.",
  needs = { "divergence", "barriers", "bank-conflicts" },

  compare {
    title = "The one-line sum",
    a = on_classroom(racer("one atomicAdd a thread", atomic)),
    b = on_classroom(racer("a tree in each block", TREES.interleaved)),
    show = { "progress" },
    more = { "atomics", "source", "counters" },
    ask = [[To add up 8192 floats, A has each thread call `atomicAdd` on the total. B first sums
      each block, with a loop and nine barriers. Which is faster?]],
    choices = { "A: it does far less", "B", "A tie" },
    answer = 2,
    why = [[B is **{speedup}× faster**, though it issues {b.instructions} instructions against
      {a.instructions}. Atomics on one address take turns, so A adds one number at a time, however
      large the GPU. Combining many values into one is called a **reduction**.]],
    claim("the tree wins with more instructions", function(r)
      return r.speedup > 1.3 and r.b.instructions > 4 * r.a.instructions
    end),
    claim("both add up", sums_agree),
  },

  predict {
    title = "Add in pairs",
    run = eight_values "interleaved",
    values = function(r) return { rounds = r.shared_store_requests - 1 } end,
    line = "part[t] +=",
    show = { "source", "flow" },
    main = "flow",
    more = { "lanes" },
    ask = [[In each round, threads add the remaining values in pairs, all pairs at once. How many
      rounds turn 8 values into one?]],
    answer = "rounds",
    unit = "{value|round|rounds}",
    pause {
      at = "shared_store",
      nth = 3,
      plus = 1,
      text = [[The sums form a **tree**. A barrier ends each round, because the next one reads what
        other threads have just written.]],
    },
    why = [[{rounds}, since each round halves what is left: even 1024 values need only 10. Then one
      thread adds the block's sum to the total. But look at the gaps: the working threads are
      **interleaved** with idle ones, so warps run mostly empty.]],
    claim("three rounds give the sum", function(r) return r.rounds == 3 and r.arrays.out[0] == 31 end),
  },

  compare {
    title = "The textbook's first cure",
    a = racer("interleaved", TREES.interleaved),
    b = racer("strided", TREES.strided),
    show = { "counters" },
    more = { "progress", "source" },
    ask = [[B gives pair number `t` to thread `t`, at `part[2 * s * t]`. The working threads now
      fill whole warps. What does that do on an H100?]],
    choices = { "B is slower", "Nothing", "B is about twice as fast" },
    answer = 1,
    why = [[B is **slower**: {b.cycles} cycles against {a.cycles}. Its lanes are packed, but their
      addresses are `2 * s` words apart, so bank conflicts take back the passes that it saved, and
      it needs more instructions. A had little to cure: so short an `if` needs no branch.]],
    claim("strided is slower", function(r) return r.speedup < 0.97 and r.b.instructions > r.a.instructions end),
    claim("only strided conflicts", function(r)
      return r.a.shared_bank_conflicts == 0 and r.b.shared_bank_conflicts > 0
    end),
    claim("both add up", sums_agree),
  },

  step {
    title = "Fold it in half",
    run = eight_values "sequential",
    values = function()
      local old, new = timed "interleaved", timed "sequential"
      return { old = old, new = new, share = 100 * new.cycles / old.cycles }
    end,
    line = "part[t] +=",
    show = { "source", "flow" },
    main = "flow",
    more = { "lanes", "banks" },
    text = [[The textbook's second cure pairs the values differently: add the upper half onto the
      lower half, and repeat.]],
    pause {
      at = "shared_store",
      nth = 3,
      plus = 1,
      text = [[The working threads stay together, and so do their addresses. This **sequential**
        order has no conflicts, and in a large block it fills whole warps.]],
    },
    after = [[It is the tidiest tree, and yet it **hardly helps**: on our model of an H100 it takes
      {share:0}% of the interleaved one's time. Every warp still goes through every
      round and waits at every barrier. To gain, we must get rid of those.]],
    claim("the sum is right", function(r) return r.arrays.out[0] == 31 end),
    claim("sequential gains little", function(r)
      return r.new.shared_bank_conflicts == 0 and math.abs(r.old.cycles / r.new.cycles - 1) < 0.1
    end),
  },

  step {
    title = "Pass it from lane to lane",
    machine = { base = "classroom", warp_size = 8 },
    run = function(gpu)
      gpu:launch(one_warp.sum, { block = 8 }, gpu:alloc("int", DIGITS), gpu:alloc("int", 1))
    end,
    lane = 0,
    show = { "source", "variables" },
    main = "variables",
    more = { "arrays", "lanes" },
    text = [[Within a warp, no memory is needed. A **shuffle** reads another lane's register:
      `__shfl_down_sync(~0u, v, s)` gives each lane the `v` of the lane `s` places up. The `~0u`
      says that all lanes take part. This warp has 8.]],
    pause {
      at = "instruction",
      line = "int other",
      plus = 3,
      text = [[With `s` at 4, lane 0 has received the `v` of lane 4, lane 1 that of lane 5, and so
        on. Next they add it to their own.]],
    },
    pause {
      at = "instruction",
      line = "v += other",
      nth = 3,
      text = "After the rounds with `s` at 2 and 1, lane 0 has the total. The other lanes hold leftovers.",
    },
    after = [[Lane 0 stores the total, {arrays.out.0}. It is the same fold, with **no shared memory
      and no barrier**. A warp of 32 takes five shuffles.]],
    claim("lane 0 has the sum", function(r) return r.arrays.out[0] == 31 and r.barriers == 0 end),
  },

  compare {
    title = "One barrier instead of nine",
    a = racer("sequential", TREES.sequential),
    b = racer("shuffles", shuffled),
    show = { "counters" },
    more = { "progress", "source" },
    text = [[In B, each warp sums its 32 values with shuffles and leaves the result in shared
      memory. After one barrier, the first warp sums those eight results, and the others are free to
      go.]],
    after = [[**{speedup}× faster**, with {b.instructions} instructions instead of {a.instructions}.
      This rung holds. But every thread still goes through five shuffles for the sake of a single
      number.]],
    claim("shuffles pay", function(r) return r.speedup > 1.2 and r.a.barriers == 9 * r.b.barriers end),
    claim("both add up", sums_agree),
  },

  compare {
    title = "Fewer threads, more each",
    knobs = { each = { 4, 2, 8 } },
    a = racer("one value a thread", shuffled),
    b = {
      label = "several a thread",
      machine = ONE_SM,
      optimise = true,
      run = function(gpu, knobs) racer("", shuffled, knobs.each).run(gpu) end,
    },
    show = { "progress" },
    more = { "counters", "source" },
    text = [[The cheapest addition is a thread's own. Each thread of B first adds up {each} values
      in a plain loop, so B needs fewer blocks, and fewer trees. Press **k** to change how many.]],
    after = [[**{speedup}× faster** with {each} values a thread. A thread's loads do not depend on
      each other, so they travel together. The gain ends when DRAM is flat out, or when too few
      blocks are left to fill the GPU.]],
    claim("more values a thread pay", function(r) return r.speedup > 1.3 end),
    claim("both add up", sums_agree),
  },

  challenge {
    title = "Challenge: the hottest day",
    starter = cuda(HOTTEST:format(EVERYONE_ASKS)),
    solution = cuda(HOTTEST:format(ONE_ASKS)),
    cases = {
      { n = 365, top = 40, peak = 364 },
      function() return { n = math.random(993, 1023), top = 900, peak = math.random(992) } end,
      { n = 128, top = 900, peak = 63 },
      { n = 45, top = -20, peak = 0 },
    },
    max_cycles = 2500,
    run = function(gpu, case, code)
      local function day(i) return i == case.peak and case.top + math.random(9) or math.random(-900, case.top) end
      local days = gpu:alloc("int", case.n, day):named "days"
      gpu:launch(code.hottest, { grid = 2, block = 64 }, days, gpu:alloc("int", 1, -1000):named "out", case.n)
    end,
    expect = function(r) return { out = { r.inputs.days[r.peak] } } end,
    show = { "source", "counters" },
    more = { "atomics" },
    text = [[A maximum is a reduction too. This kernel sends every value to one address. Let each
      block agree on its own maximum first. Mind the winter: all the values may be below zero.]],
    goal {
      text = "One atomic a block",
      holds = function(r)
        -- A block that has values and no atomic has left its work to the other.
        local blocks_with_values = r.n > 64 and 2 or 1
        return r.atomic_passes <= 2 and r.global_atomic_requests >= blocks_with_values
      end,
      feedback = "Atomics take {atomic_passes|turn|turns}, and there are {blocks} blocks.",
    },
    goal {
      text = "Lanes load side by side",
      holds = function(r)
        -- An atomic can fetch a value too. The result takes only one sector.
        local fetched = r.global_load_sectors + r.global_atomic_sectors - r.global_atomic_requests
        return r.global_load_requests <= r.n // 32 + 4 and fetched <= r.n // 8 + 8
      end,
      feedback = "There are {global_load_requests} loads. Keep the loop, in which a warp reads 32 neighbours at once.",
    },
    goal {
      text = "At most one barrier a block",
      holds = function(r) return r.barriers <= 4 end,
      feedback = "A tree in shared memory needs a barrier for each round. Shuffles need none.",
    },
    hints = {
      "Keep a `best` of your own in the loop. Start it at -1000, not 0, so that a thread without values does no harm.",
      "Fold the warp with `best = max(best, __shfl_down_sync(~0u, best, s))` for `s` from 16 down to 1.",
      "Lane 0 of each warp stores its `best` in shared memory. After a barrier, thread 0 calls `atomicMax` once.",
    },
    why = [[Each level uses the cheapest means that reaches far enough: a register within a thread,
      shuffles within a warp, shared memory within a block, and one atomic between blocks.]],
  },

  step {
    title = "On a real H100",
    figure = function()
      local real = recorded("counters", { program = "reduction_ladder" })
      local rows = {
        title = "1.5 million floats, measured on an H100",
        columns = { "version", "time", "measured", "our one SM" },
      }
      local first
      for i, name in ipairs { "interleaved", "strided", "sequential", "shuffles" } do
        local cycles = timed(name).cycles
        first = first or cycles
        rows[i] = {
          name,
          { real[i].cycles, "{value} cycles" },
          { real[1].cycles / real[i].cycles, "{value:2}× as fast" },
          { first / cycles, "{value:2}× as fast" },
        }
      end
      return bars(rows)
    end,
    text = [[
      - Reduce within a thread, then a warp, then a block, and only then globally.
      - Rearranging the tree no longer pays. Removing rounds and barriers does.
      - Advice ages with the hardware and the compiler. Measure every step.]],
  },
}
