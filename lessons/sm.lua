local busy = cuda [[
__global__ void busy(REAL *out, REAL a, REAL b)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    REAL x = i, y = i + 1;
#pragma unroll 64
    for (int k = 0; k < ROUNDS; k++) {
        x = x * a + b;
        y = y * a + b;
    }
    out[i] = x + y;
}
]]

local tour = cuda [[
__global__ void tour(float *data)
{
    int i = 31 - threadIdx.x;
    float x = data[i];
    x = x * 3;
    data[i] = __sinf(x);
}
]]

local SETTLE = [[
// Moves each element towards 1, a tenth of the way at a time.
__global__ void settle(float *data, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float x = data[i];
    for (int k = 0; k < 32; k++)
        x = %s;
    data[i] = x;
}
]]

local in_floats = cuda(SETTLE:format "x * 0.9f + 0.1f")

-- Its memory is wide, so that only the SMs set the time.
local FOUR_SMS = { base = "classroom", sms = 4, l2 = { bytes_per_cycle = 512 }, dram = { bytes_per_cycle = 256 } }

-- Each scheduler brings its own units, so the SM's lanes grow with their number.
local FOUR_SCHEDULERS = {
  base = "classroom",
  schedulers = 4,
  int = { lanes = 128 },
  fp32 = { lanes = 128 },
  control = { lanes = 128 },
}

local function launch_busy(gpu, real, grid, block, rounds)
  local kernel = busy:with { REAL = real, ROUNDS = rounds }.busy
  gpu:launch(kernel, { grid = grid, block = block }, gpu:alloc(real, grid * block), 0.5, 1)
end

local function one_block(threads, rounds)
  return function(gpu, knobs)
    launch_busy(gpu, knobs.type, 1, threads, rounds)
  end
end

local function full_blocks(gpu, knobs)
  launch_busy(gpu, "float", knobs.grid, 1024, 16)
end

local function settle(gpu, case, code)
  local data = gpu:alloc("float", case.n, function() return math.random(2, 99) end):named "data"
  gpu:launch(code.settle, { grid = (case.n + 255) // 256, block = 256 }, data, case.n)
end

return lesson {
  title = "Inside an SM",
  summary = "What a GPU is made of, and why one more block can double the time.",
  needs = { "threads" },
  optimise = true,

  compare {
    title = "One block more",
    machine = FOUR_SMS,
    a = { label = "a quarter more", run = full_blocks, knobs = { grid = 5 } },
    b = { label = "the usual job", run = full_blocks, knobs = { grid = 4 } },
    show = { "grid" },
    more = { "progress", "source" },
    ask = "A launches five equal blocks, and B four. So A has a quarter more work. How much longer does it take?",
    choices = { "No longer", "A quarter longer", "About twice as long" },
    answer = 3,
    why = [[A takes **{speedup}× as long**. This GPU is four separate processors, and the fifth block ran on one of
      them while three stood idle. Why could they not help? Let us open one.]],
    notes = "Those who say 'no longer' think of a GPU as endlessly parallel; 'a quarter' treats it as one processor.",
    claim("the fifth block nearly doubles the time", function(r) return r.speedup > 1.75 and r.speedup < 2.1 end),
  },

  step {
    title = "One warp takes the tour",
    run = function(gpu)
      gpu:launch(tour.tour, { block = 32 }, gpu:alloc("float", 32, function(i) return i end))
    end,
    optimise = false,
    show = { "source", "sm" },
    more = { "scheduler", "variables" },
    text = [[Each processor is a **streaming multiprocessor**, or SM. In each cycle its **scheduler** may **issue** one
      instruction of one warp: it sends it to the **unit** that does that kind of work.]],
    pause {
      at = "instruction",
      line = "int i =",
      nth = 2,
      text = "Indices and addresses are whole numbers, so they go to the integer unit, INT.",
    },
    pause {
      at = "global_load",
      plus = 20,
      text = [[The load/store unit, LSU, has sent for `data[i]`. The load travels from left to right, and the value
        is ready when it arrives. Memory is far away.]],
    },
    pause {
      at = "instruction",
      line = "x = x * 3",
      text = [[The FP32 unit multiplies 32-bit floats, one in each of its {machine.fp32.lanes} lanes. Such a lane is
        what a product sheet calls a **CUDA core**. Next, the sine goes to the special function unit, or SFU.]],
    },
    after = [[The SM also holds its threads' **registers**, where their variables live, and a block stays on the SM
      where it began. One warp left the units idle nearly all the time: {instructions} instructions in {cycles}
      cycles.]],
    claim("one warp leaves the SM mostly idle", function(r) return r.instructions < r.cycles / 3 end),
  },

  predict {
    title = "Many threads, few cores",
    run = function(gpu) launch_busy(gpu, "float", 1, 256, 4) end,
    show = { "sm" },
    more = { "scheduler", "source" },
    ask = [[Now {threads} threads live on this SM, and all have floats to multiply. It has {machine.fp32.lanes} CUDA
      cores. At most how many threads can start a multiplication in one cycle?]],
    answer = function(r) return r.machine.fp32.lanes end,
    unit = "{value|thread|threads}",
    pause {
      at = "instruction",
      line = "x = x * a + b",
      warp = 1,
      plus = 3,
      text = [[One warp is issuing, and the others wait their turn for the **same** cores. A unit is a **pipeline**:
        it can take a new instruction while earlier ones are still on their way through.]],
    },
    why = [[One warp's worth: {machine.fp32.lanes}. A thread owns its registers, but it only borrows a core. Once the
      units are busy in every cycle, more threads on the same SM just take more time.]],
    claim("the scheduler issues at most once a cycle", function(r) return r.instructions <= r.cycles end),
  },

  step {
    title = "Waves, and the tail",
    machine = FOUR_SMS,
    run = full_blocks,
    knobs = { grid = { 9, 12, 8, 25 } },
    show = { "grid" },
    more = { "occupancy", "progress" },
    values = function(r)
      local places = r.machine.sms * r.blocks_per_sm
      local waves = (r.blocks + places - 1) // places
      return { waves = waves, last = r.blocks - (waves - 1) * places, used = 100 * r.blocks / (waves * places) }
    end,
    text = [[A block cannot be split between SMs, and each of these fills one. So the grid runs in **waves** of
      {machine.sms} blocks. Here are {blocks}: how many waves is that?]],
    pause {
      at = "block_end",
      text = "The first wave is ending. As soon as an SM has room, it is handed the next block that waits.",
    },
    after = function(r)
      if r.last == r.machine.sms then
        return [[{blocks} blocks make {waves} full waves, in **{cycles} cycles**. All SMs work to the end. Press **k**
          for another grid.]]
      end
      return [[{waves} waves, in **{cycles} cycles**. The last has only {last|block|blocks}, yet takes about as long as
        a full one. This is the **tail effect**: the SMs were in use {used:0}% of the time. The more waves, the less
        the tail matters. Press **k** to compare.]]
    end,
    claim("time follows the number of waves", function(r)
      local wave = measure { run = full_blocks, knobs = { grid = 4 }, machine = FOUR_SMS, optimise = true }
      return math.abs(r.cycles / (r.waves * wave.cycles) - 1) < 0.1
    end),
  },

  step {
    title = "Four schedulers",
    machine = FOUR_SCHEDULERS,
    run = function(gpu, knobs) launch_busy(gpu, "float", 1, 32 * knobs.warps, 32) end,
    knobs = { warps = { 4, 1, 8, 16 } },
    show = { "sm" },
    more = { "scheduler", "source" },
    values = function(r) return { rate = r.instructions / r.cycles } end,
    text = [[An SM of a recent NVIDIA GPU has **four** schedulers, each with its own arithmetic units. A block's warps
      are dealt out among them, and stay put. This block has {warps|warp|warps}.]],
    pause {
      at = "instruction",
      line = "x = x * a + b",
      nth = 9,
      text = function(r)
        if r.warps == 1 then
          return "A warp belongs to one scheduler. The other three have nothing to do, and cannot help it."
        end
        return "Each scheduler issues for one of its own warps, all in the same cycle."
      end,
    },
    after = [[{warps|warp|warps} took **{cycles} cycles**, at {rate:1} instructions a cycle. Press **k**:
      up to four warps run side by side, and more take turns. An H100 has 132 SMs, so it takes at least
      528 warps to give every scheduler one.]],
    claim("four warps use four schedulers", function(r) return r.warps == 1 and r.rate <= 1 or r.rate > 2 end),
  },

  compare {
    title = "A narrow unit",
    run = one_block(256, 32),
    a = { label = "double", knobs = { type = "double" } },
    b = { label = "float", knobs = { type = "float" } },
    show = { "sm" },
    more = { "progress", "scheduler" },
    ask = [[Not every unit is a warp wide. This SM has {a.machine.fp32.lanes} lanes for `float`, but its FP64 unit has
      only {a.machine.fp64.lanes} for `double`. How many times as long does the same arithmetic take in doubles?]],
    answer = "speedup",
    unit = "{value:1}×",
    tolerance = 0.25,
    pause {
      at = "instruction",
      line = "x = x * a + b",
      nth = 40,
      plus = 2,
      text = "A's scheduler has warps to spare, but issues nothing: the FP64 unit is still taking in the last one.",
    },
    why = [[**{speedup}×**. A warp must go through the narrow unit in four parts, so the unit takes an instruction
      only every fourth cycle. How much a unit can start in a cycle is its **throughput**.]],
    claim("doubles take about four times as long", function(r) return r.speedup > 3.2 and r.speedup < 4.3 end),
  },

  step {
    title = "An H100's price list",
    figure = function()
      local real = recorded("counters", { program = "arithmetic_throughput" })
      local rows = {
        title = "Time for equally many operations, measured on an H100",
        columns = { "operation", "time" },
      }
      local names = { "float: x * a + b", "double: x * a + b", "float: __sinf(x) + 1", "unsigned: a / x + b" }
      for i, name in ipairs(names) do
        rows[i] = { name, { real[i].cycles / real[1].cycles, "{value:1}×" } }
      end
      return bars(rows)
    end,
    text = [[An H100's SM has 128 lanes for floats, 64 for doubles and 16 for special functions. (This float loop
      falls short of its peak, so the gaps are less than 2× and 8×.) No unit divides integers: that one `/` becomes
      more than a dozen instructions.]],
  },

  compare {
    title = "A GTX 1080 against a V100",
    run = one_block(512, 512),
    knobs = { type = { "float", "double" } },
    a = { label = "GTX 1080", machine = "gtx1080" },
    b = { label = "V100", machine = "v100" },
    show = { "progress" },
    more = { "sm", "source" },
    values = function(r)
      return { slowdown = 1 / r.speedup, whole = r.speedup * r.b.machine.sms / r.a.machine.sms }
    end,
    text = [[One block of the same kernel, in `{type}`, runs on our models of two real cards: one for games, and a
      far dearer one for science. Which has the faster SM?]],
    after = function(r)
      if r.type == "float" then
        return [[The gaming card, by **{slowdown:1}×**: its SM has {a.machine.fp32.lanes} FP32 lanes against
          {b.machine.fp32.lanes}. But the V100 has {b.machine.sms} SMs against {a.machine.sms}, so a grid that filled
          both would run about {whole:0}× faster on it. Press **k** for doubles.]]
      end
      return [[The V100, by **{speedup}×**: its SM has {b.machine.fp64.lanes} FP64 lanes against
        {a.machine.fp64.lanes}. With all SMs at work that would be about {whole:0}×. The same code runs on both, but
        each GPU has its own mix of units.]]
    end,
    claim("the GTX 1080's SM wins on floats, and loses badly on doubles", function(r)
      return r.type == "float" and r.slowdown > 1.4 and r.whole > 1.5 or r.type == "double" and r.speedup > 4
    end),
  },

  challenge {
    title = "Challenge: the hidden doubles",
    starter = cuda(SETTLE:format "x * 0.9 + 0.1"),
    solution = in_floats,
    cases = { { n = 256 }, function() return { n = math.random(673, 767) } end },
    run = settle,
    expect = function(r)
      return { data = function(i) return 1 + (r.inputs.data[i] - 1) * 0.9 ^ 32 end }
    end,
    show = { "source", "sm" },
    main = "source",
    line = 8,
    more = { "scheduler", "counters" },
    text = "The word `double` is nowhere in this kernel, yet its warps queue for narrow units. Find out why.",
    goal {
      text = "As fast as float arithmetic allows",
      holds = function(r)
        local best = measure { run = function(gpu) settle(gpu, r, in_floats) end, optimise = true }
        return r.cycles <= 1.25 * best.cycles
      end,
      feedback = "It takes {cycles} cycles. Watch which units the loop uses.",
    },
    hints = {
      "What type does C give to the constant `0.9`, and so to `x * 0.9`?",
      "A constant is a float only if it ends in `f`.",
    },
    why = [[`0.9` is a double, so every round converted `x`, used the FP64 unit, and converted back. With `0.9f` and
      `0.1f`, a round is one FP32 instruction.]],
  },

  step {
    title = "On a real H100",
    figure = function()
      local real = recorded("counters", { program = "tail_effect" })
      local rows = { title = "Time on 132 SMs, measured on an H100", columns = { "blocks", "time" } }
      for i, blocks in ipairs { 66, 132, 133, 264, 265 } do
        rows[i] = { blocks, { real[i].nanoseconds / 1000, "{value:time}" }, marked = blocks == 133 }
      end
      return bars(rows)
    end,
    text = [[
      - An SM has schedulers, registers and units. Warps take turns at the units.
      - Units differ in width, so a `double`, a sine or a `/` costs more.
      - Blocks run in waves. Launch many waves, or make the last one full.]],
  },
}
