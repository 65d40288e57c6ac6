local straight = cuda [[
__global__ void polynomial(int *y)
{
    int x = threadIdx.x;
    int a = x * x;
    int b = a * 3 + x;
    y[x] = b + 7;
}
]]

local lookup = cuda [=[
__global__ void pick(int *out, const int *table, const int *index)
{
    int i = threadIdx.x;
    out[i] = table[index[i]];
}
]=]

local fork = cuda [[
__global__ void fork(int *out)
{
    int i = threadIdx.x, x = i;
    if (i < 12) {
        x = x * x;
        x = x + 100;
    } else {
        x = -x;
    }
    out[i] = x;
}
]]

local lock = cuda [[
__global__ void take_turns(int *lock, int *total)
{
    while (atomicCAS(lock, 0, 1) != 0)
        ;
    atomicAdd(total, 1);
    atomicExch(lock, 0);
}
]]

local grouped = cuda [[
__global__ void groups(float *data, int group)
{
    int i = threadIdx.x;
    float x = data[i];
    if (i / group % 2 == 0)
        for (int k = 0; k < 16; k++) x = x * 0.5f + 1;
    else
        for (int k = 0; k < 16; k++) x = x * 0.25f - 1;
    data[i] = x;
}
]]

local summing = cuda [[
__global__ void total(int *out, const int *in)
{
    int x = in[threadIdx.x];
    for (int gap = 16; gap > 0; gap /= 2)
        x += __shfl_down_sync(~0u, x, gap);
    if (threadIdx.x == 0) *out = x;
}
]]

local LARGEST = [[
// One warp. Should write the largest of its 32 inputs to out[0].
__global__ void largest(int *out, const int *in)
{
%s
}
]]

local function polynomial(gpu, knobs)
  gpu:launch(straight.polynomial, { block = knobs.threads }, gpu:alloc("int", 32))
end

local function split(gpu, knobs)
  gpu:launch(grouped.groups, { block = 256 }, gpu:alloc("float", 256, 1), knobs.group)
end

local function with_lanes(count)
  local unit = { lanes = count }
  return { base = "classroom", warp_size = count, int = unit, fp32 = unit, control = unit, load_store = unit }
end

return lesson {
  title = "One instruction, many lanes",
  summary = "What a warp shares, what each lane keeps, and how wide a warp should be.",
  needs = { "threads" },

  compare {
    title = "One thread, or 32",
    a = { label = "1 thread", run = polynomial, knobs = { threads = 1 } },
    b = { label = "32 threads", run = polynomial, knobs = { threads = 32 } },
    show = { "lanes" },
    more = { "variables" },
    values = function(r)
      return { ratio = r.b.instructions / r.a.instructions }
    end,
    ask = [[A computes one value in {a.instructions} instructions. B computes 32 values. How many
      instructions does B take?]],
    answer = "b.instructions",
    why = [[The same {b.instructions}. An instruction is fetched and decoded once for a whole warp, and every lane
      carries it out. NVIDIA calls this **SIMT**: single instruction, multiple threads.]],
    claim("32 threads take no more instructions", function(r) return r.ratio == 1 end),
  },

  step {
    title = "Each lane has its own registers",
    run = polynomial,
    knobs = { threads = 32 },
    lane = 5,
    instructions = true,
    show = { "source", "variables" },
    more = { "lanes", "arrays" },
    text = [[Beside the code are its instructions. They work on **registers** such as `r0`, the small, fast cells
      in which variables live. But there are 32 threads, so what is "the" `r0`?]],
    pause {
      at = "instruction",
      line = "int b",
      text = [[`r0` holds `x`, and it is a whole row, with a cell for each lane. One instruction
        reads rows and writes a row. The lanes **share the instruction**, and **keep their own
        data**.]],
    },
    after = [[That is all that a thread is on a GPU: one column of the registers, and one bit that
      says whether it is on.]],
  },

  step {
    title = "Not quite a vector",
    run = function(gpu)
      local table = gpu:alloc("int", 8, function(i) return 11 * (i + 1) end)
      gpu:launch(lookup.pick, { block = 8 }, gpu:alloc("int", 8), table, gpu:alloc("int", { 5, 0, 7, 7, 2, 6, 0, 3 }))
    end,
    lane = 2,
    show = { "source", "arrays" },
    more = { "sectors", "variables" },
    text = [[A CPU's vector instructions, **SIMD**, also work on rows. But there you write for the
      whole row: you pick its width, switch lanes off yourself, and need a special instruction to
      load from scattered places. In SIMT you write for one thread.]],
    pause {
      at = "global_load",
      nth = 2,
      text = "Here each lane goes to an address of its own, in one ordinary load. The code says nothing about it.",
    },
    after = [[The hardware is SIMD, and the program is plain C. Lanes may even take different
      branches, as you will see next.]],
    claim("each lane fetched its own entry", function(r) return r.arrays.out[0] == 66 and r.arrays.out[2] == 88 end),
  },

  step {
    title = "Each lane has its own place",
    run = function(gpu)
      gpu:launch(fork.fork, { block = 32 }, gpu:alloc("int", 32))
    end,
    lane = 20,
    show = { "lanes" },
    more = { "variables", "arrays" },
    text = [[A thread's place in the code is its **program counter**. Every lane has one, and each instruction is
      issued for those lanes that stand at it.]],
    pause {
      at = "instruction",
      line = "x + 100",
      text = [[The warp is now in two places. Twelve lanes are here, while lane 20 and its neighbours stand at
        `x = -x`. They take turns, since a warp still issues one instruction at a time.]],
    },
    after = [[Lanes that reach the same instruction normally join up again. Only `__syncwarp()`
      guarantees that they have.]],
    claim("the warp splits", function(r) return r.divergent_branches == 1 end),
  },

  step {
    title = "Lanes that wait for each other",
    run = function(gpu)
      gpu:launch(lock.take_turns, { block = 3 }, gpu:alloc("int", 1), gpu:alloc("int", 1))
    end,
    knobs = { gpu = { "Volta and later", "older" } },
    machine = function(knobs)
      return { base = "classroom", independent_lanes = knobs.gpu ~= "older" }
    end,
    may_fail = true,
    show = { "lanes" },
    more = { "source", "arrays" },
    values = function(r)
      return { total = r.arrays.total[0] }
    end,
    text = [[Three lanes of one warp compete for a lock. `atomicCAS` lets exactly one of them through, and the others
      spin until it unlocks. But the winner is in the same warp as the spinners.]],
    after = function(r)
      if r.fault then
        return [[**Deadlock.** Before 2017's Volta, a warp had a single program counter. The winner is parked until
          the others leave the loop, and they never can.]]
      end
      return [[All {total} got their turn, because the warp now and then switches to lanes that
        stand elsewhere. Press **k** for an older GPU.]]
    end,
    claim("only independent lanes finish", function(r)
      return r.gpu == "older" and r.fault or r.total == 3 and not r.fault
    end),
  },

  compare {
    title = "32 lanes or 64?",
    knobs = { group = { 64, 32 } },
    a = { label = "32 lanes, as NVIDIA", run = split, machine = with_lanes(32) },
    b = { label = "64 lanes, as AMD's MI100", run = split, machine = with_lanes(64) },
    show = { "progress" },
    more = { "warps" },
    text = [[Nothing in the code says 32. Here the same kernel runs on a GPU with twice the lanes. Its threads
      choose between two loops in groups of {group}.]],
    after = function(r)
      if r.group == 64 then
        return "B is **{speedup}× faster**: each instruction does twice the work. Why stop at 64, then? Press **k**."
      end
      return [[Now B gains nothing: {b.cycles} cycles against {a.cycles}. Each wide warp holds both kinds of
        thread, and half of its lanes idle. Wide warps are cheap to build, and harder to fill.]]
    end,
    claim("width pays only while lanes agree", function(r)
      return r.group == 64 and r.speedup > 1.6 or r.group == 32 and r.speedup < 1.15
    end),
  },

  step {
    title = "Lanes can talk",
    run = function(gpu)
      gpu:launch(summing.total, { block = 32 }, gpu:alloc("int", 1), gpu:alloc("int", 32, function(i) return i end))
    end,
    show = { "source", "variables" },
    more = { "lanes", "arrays" },
    values = function(r)
      return { sum = r.arrays.out[0] }
    end,
    text = [[Since a register is a row, a lane can read a neighbour's cell. `__shfl_down_sync` is
      such a **shuffle**: it fetches `x` from the lane `gap` places on, and `~0u` says that all
      lanes take part. Each lane starts with its own number. Watch `x`.]],
    pause {
      at = "instruction",
      line = "x +=",
      nth = 3,
      text = [[One shuffle is done. Lane 0 has added the `x` of lane 16, lane 1 that of lane 17, and
        so on. The first 16 lanes now hold the whole sum between them.]],
    },
    after = [[Lane 0 ends with {sum}, the sum of all lanes. Each shuffle folded the row in half, and
      none of them touched memory.]],
    claim("the sum is right", function(r) return r.sum == 31 * 32 / 2 end),
  },

  challenge {
    title = "Challenge: use all the lanes",
    starter = cuda(LARGEST:format [[
    if (threadIdx.x == 0) {
        int best = in[0];
        for (int i = 1; i < 32; i++)
            best = max(best, in[i]);
        out[0] = best;
    }]]),
    solution = cuda(LARGEST:format [[
    int best = in[threadIdx.x];
    for (int gap = 16; gap > 0; gap /= 2)
        best = max(best, __shfl_down_sync(~0u, best, gap));
    if (threadIdx.x == 0) out[0] = best;]]),
    cases = {
      { peak = 0, low = -99 },
      { peak = 31, low = -999 },
      function() return { peak = math.random(30), low = math.random(800, 900) } end,
    },
    max_cycles = 280,
    run = function(gpu, case, code)
      local function value(i) return case.low + math.random(0, 89) + (i == case.peak and 90 or 0) end
      local input = gpu:alloc("int", 32, value)
      gpu:launch(code.largest, { block = 32 }, gpu:alloc("int", 1, 777):named "out", input:named "input")
    end,
    expect = function(r)
      return { out = { r.inputs.input[r.peak] } }
    end,
    show = { "lanes" },
    more = { "source", "variables" },
    text = "One lane does all of this search while 31 watch. Let the whole warp do it.",
    goal {
      text = "The whole warp loads and searches together",
      holds = function(r)
        local takes_turns = r.atomic_passes > r.atomic_requests or r.global_atomic_requests > 0
        return r.global_load_requests == 1 and r.all_shared_wavefronts <= 20 and not takes_turns
      end,
      feedback = "It makes {global_load_requests|load|loads}. One is enough, and then no lane needs a turn of its own.",
    },
    hints = { "Let each lane load one element.", "The sum in the last step works just as well with `max` for `+`." },
    why = "Each lane loads one value, and five shuffles fold the row in half until lane 0 holds the largest.",
  },

  step {
    title = "Shared and private",
    figure = tabulate {
      title = "Three ways to do many things at once",
      columns = { "", "CPU threads", "SIMD", "SIMT" },
      { "instruction", "each its own", "shared", "shared" },
      { "registers", "each its own", "one wide one", "each its own" },
      { "addresses", "each its own", "mostly one", "each its own" },
      { "branches", "free", "masks, by hand", "masks, by hardware" },
    },
    text = [[
      - Write for one thread, but count cost by the warp.
      - Lanes may go their own ways. What that costs is the next lesson.]],
  },
}
