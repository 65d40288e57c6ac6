local LOOKUP = [[
%s float table[32];

__global__ void look_up(float *out, const int *keys)
{
    int key = keys[threadIdx.x];
    float sum = 0;
    #pragma unroll 8
    for (int k = 0; k < 32; k++)
        sum += table[(key + k) %% 32];
    out[threadIdx.x] = sum;
}
]]

local TABLES = { constant = cuda(LOOKUP:format "__constant__"), global = cuda(LOOKUP:format "__device__") }

local READ = [[
__constant__ float table[64];
__global__ void read(float *out)
{
    int x = threadIdx.x, y = threadIdx.y;
    float v = table[%s];
    out[y * blockDim.x + x] = v;
}
]]

local CURVE = [[
%s float c[16];

__global__ void curve(float *y, const float *x)
{
    float v = x[threadIdx.x], sum = 0;
    #pragma unroll
    for (int k = 0; k < 16; k++)
        sum = sum * v + c[k];
    y[threadIdx.x] = sum;
}
]]

local CURVES = { constant = cuda(CURVE:format "__constant__"), global = cuda(CURVE:format "__device__") }

local scale = cuda [[
__constant__ float gain[1];
__global__ void scale(float *out)
{
    out[threadIdx.x] = gain[0] * threadIdx.x;
}
]]

local chase = cuda [[
__constant__ int ring[32];
__global__ void chase(int *out, int addresses)
{
    int at = 4 * (threadIdx.x % addresses);
    #pragma unroll
    for (int k = 0; k < LOADS; k++)
        at = *(int *)((char *)ring + at);
    out[threadIdx.x] = at;
}
]]

local PAINT = [[
// Gives each pixel the weighted sum of the shades of its 4 layers.
// Blocks have 64 threads.
__constant__ float weight[4];
__constant__ float shade[32];

// `shade_copy` holds the same 32 values as `shade`, in global memory.
__global__ void paint(float *out, const int *layers,
                      const float *shade_copy, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    float sum = 0;
    for (int k = 0; k < 4; k++) {
        int colour = layers[k * n + i];
        sum += weight[k] * %s[colour];
    }
    out[i] = sum;
}
]]

local function tens(i)
  return 10 * i
end

local function look_up(gpu, knobs)
  local code = TABLES[knobs.memory]
  gpu:symbol(code.table, "float", 32, tens)
  local keys = gpu:alloc("int", 256, function(i) return i * 13 % 32 end)
  gpu:launch(code.look_up, { block = 256 }, gpu:alloc("float", 256), keys)
end

local function read_at(index, block)
  return function(gpu, knobs)
    local code = cuda(READ:format(index or knobs.index))
    gpu:symbol(code.table, "float", 64, tens)
    gpu:launch(code.read, { block = block or 32 }, gpu:alloc("float", 32))
  end
end

local function trace_curve(gpu, knobs)
  local code = CURVES[knobs.memory]
  gpu:symbol(code.c, "float", 16, 1)
  gpu:launch(code.curve, { block = 512 }, gpu:alloc("float", 512), gpu:alloc("float", 512, 0.5))
end

-- Two chains of different lengths, so that all but the loads cancels.
local function simulated_latency(addresses)
  local function cycles(loads)
    local function run(gpu)
      local code = chase:with { LOADS = loads }
      gpu:symbol(code.ring, "int", 32, function(i) return 4 * i end)
      gpu:launch(code.chase, { block = 32 }, gpu:alloc("int", 32), addresses)
    end
    return measure { run = run, machine = { base = "h100", sms = 1 }, optimise = true }.cycles
  end
  return (cycles(40) - cycles(8)) / 32
end

return lesson {
  title = "Constant memory",
  summary = "A memory that tells a whole warp one thing at a time.",
  needs = { "memory-hierarchy", "bank-conflicts" },

  compare {
    title = "The obvious home for a table",
    a = { label = "__constant__", run = look_up, knobs = { memory = "constant" } },
    b = { label = "global", run = look_up, knobs = { memory = "global" } },
    optimise = true,
    show = { "progress" },
    more = { "scheduler", "source" },
    ask = [[Each thread looks up its own keys in a small, fixed table. A keeps it in **constant
      memory**, which has a cache to itself, and B in global memory. Which wins?]],
    choices = { "A, by far", "B, by far", "They are about level" },
    answer = 2,
    why = [[Plain global memory is **{speedup}× faster**. The name says what a kernel may do with
      constant memory. It does not say what that memory is good at.]],
    notes = "Many course notes recommend constant memory for lookup tables. Ask who has read that.",
    claim("global memory is several times faster", function(r) return r.speedup > 2.5 end),
  },

  step {
    title = "One voice, 32 listeners",
    run = read_at "y + 7",
    line = "float v =",
    show = { "source", "constant" },
    more = { "variables", "arrays" },
    text = [[Declared outside the kernel, `__constant__ float table[64]` lies in a space of
      {machine.constant_bytes:bytes} that kernels can only read. Each SM reads it through its
      **constant cache**. Here `y` is 0 in every lane, so the whole warp wants `table[7]`.]],
    pause {
      at = "pass",
      line = "float v =",
      text = "The cache reads one address, and hands the value to every lane that asked for it: a **broadcast**.",
    },
    after = [[{constant_passes|pass|passes} served all 32 lanes. An index that is the same across a
      warp is **uniform**, and that is the case which this cache was built for.]],
    claim("a uniform read takes one pass", function(r) return r.constant_passes == 1 end),
  },

  predict {
    title = "Four neighbours",
    run = read_at "x % 4",
    line = "float v =",
    show = { "source", "constant" },
    more = { "variables", "arrays" },
    ask = [[Now the lanes want entries 0 to 3, which lie side by side. Shared memory would serve
      them in one pass, and global memory with one sector. How many passes does this take?]],
    answer = "constant_passes",
    unit = "{value|pass|passes}",
    pause {
      at = "pass",
      line = "float v =",
      nth = 2,
      text = "The lanes that want `table[1]` had to wait, although it lies right beside `table[0]`.",
    },
    why = [[{constant_passes} passes, one for each **different address**. There are no banks here
      and nothing coalesces, so being near is no help. In the first race each read took 32.]],
    claim("four addresses take four passes", function(r) return r.constant_passes == 4 end),
  },

  predict {
    title = "Is it uniform?",
    run = read_at(nil, { 16, 2 }),
    knobs = { index = { "y", "x", "blockIdx.x", "y * 16 + x" } },
    line = "float v =",
    show = { "source", "constant" },
    more = { "threads", "variables" },
    ask = "This block is 16 threads wide and 2 high, so it is one warp. How many passes does `table[{index}]` take?",
    answer = "constant_passes",
    unit = "{value|pass|passes}",
    why = function(r)
      return ({
        y = [[{constant_passes}: this warp holds two rows of the block. In a block 32 wide, `y`
          would be uniform. Press **k** for another index.]],
        x = [[{constant_passes}: each column wants its own entry, and the two rows share. Press **k** for
          another index.]],
        ["blockIdx.x"] = [[Just {constant_passes}. An index may change from block to block, or with
          each turn of a loop. It only has to agree **within a warp**. Press **k** for the worst case.]],
        ["y * 16 + x"] = [[{constant_passes}. Neighbouring lanes read neighbouring entries: the best
          pattern for global and shared memory is the **worst** one here.]],
      })[r.index]
    end,
    claim("the passes are the different addresses", function(r)
      return r.constant_passes == ({ y = 2, x = 16, ["blockIdx.x"] = 1, ["y * 16 + x"] = 32 })[r.index]
    end),
  },

  compare {
    title = "Where it wins",
    a = { label = "global c[k]", run = trace_curve, knobs = { memory = "global" } },
    b = { label = "constant c[k]", run = trace_curve, knobs = { memory = "constant" } },
    optimise = true,
    show = { "progress" },
    more = { "source", "scheduler" },
    text = [[A fairer job: each thread works out a polynomial at its own `x`. All of them use the
      same 16 coefficients `c[k]` in the same order, so every read is uniform.]],
    after = [[Now constant memory is **{speedup}× faster**, with {b.instructions} instructions
      against {a.instructions}. When the compiler knows the address, the multiply-add can take the
      constant as an **operand**, with no load at all.]],
    claim("constant coefficients are faster, in fewer instructions", function(r)
      return r.speedup > 1.1 and r.b.instructions < 0.85 * r.a.instructions
    end),
  },

  step {
    title = "Constant for one launch",
    run = function(gpu)
      local gain = gpu:symbol(scale.gain, "float", 1)
      for i, value in ipairs { 2, 5 } do
        gpu:copy(gain, gpu:host("float", 1, value))
        gpu:launch(scale.scale, { block = 8 }, gpu:alloc("float", 8):named(i == 1 and "first" or "second"))
      end
    end,
    launch_cost = false,
    show = { "source", "arrays" },
    more = { "constant" },
    text = [[A kernel cannot write constant memory, but the host can, with `cudaMemcpyToSymbol`.
      Here it sets `gain`, launches, sets `gain` anew and launches again.]],
    pause { at = "launch_end", plus = -1, text = "The first launch saw a gain of {arrays.first.1}." },
    after = [[The second saw {arrays.second.1}, with nothing recompiled. You have used this memory
      all along: a kernel's **arguments**, such as `out`, reach its threads the same way.]],
    claim("each launch sees its own gain", function(r) return r.arrays.first[1] == 2 and r.arrays.second[1] == 5 end),
  },

  challenge {
    title = "Challenge: two tables",
    starter = cuda(PAINT:format "shade"),
    solution = cuda(PAINT:format "shade_copy"),
    cases = { { n = 64 }, function() return { n = math.random(97, 127) } end, { n = 7 } },
    max_cycles = 1500,
    run = function(gpu, case, code)
      local shades = {}
      for i = 1, 32 do
        shades[i] = math.random(99)
      end
      gpu:symbol(code.weight, "float", 4, function() return math.random(9) end)
      gpu:symbol(code.shade, "float", 32, shades)
      local layers = gpu:alloc("int", 4 * case.n, function() return math.random(0, 31) end):named "layers"
      local out, copy = gpu:alloc("float", case.n, -1):named "out", gpu:alloc("float", shades):named "shade_copy"
      gpu:launch(code.paint, { grid = (case.n + 63) // 64, block = 64 }, out, layers, copy, case.n)
    end,
    expect = function(r)
      return {
        out = function(i)
          local sum = 0
          for k = 0, 3 do
            sum = sum + r.inputs.weight[k] * r.inputs.shade_copy[r.inputs.layers[k * r.n + i]]
          end
          return sum
        end,
      }
    end,
    show = { "source", "constant" },
    more = { "counters" },
    text = "This kernel reads two tables in constant memory. One belongs there. Find the other, and read it elsewhere.",
    goal {
      text = "Every constant read is a broadcast",
      holds = function(r)
        -- Reading every shade in turn is all broadcasts too, but takes no fewer passes.
        return r.constant_passes == r.constant_requests and r.constant_passes <= 24 * r.warps
      end,
      feedback = "{constant_requests} reads take {constant_passes} passes.",
    },
    goal {
      text = "The table that belongs there stays",
      holds = function(r) return r.constant_requests > 0 end,
      feedback = "Nothing is read from constant memory any more.",
    },
    hints = {
      "For each index, ask: is it the same in all 32 lanes at that moment?",
      "`k` is uniform, but `colour` comes from each pixel's own data. `shade_copy` is in global memory.",
    },
    why = [[`weight[k]` is uniform, and stays. `shade[colour]` depends on data, so it goes to global
      memory, where L1 serves all its entries at once. A copy in shared memory would do as well.]],
  },

  step {
    title = "On a real H100",
    figure = function()
      local rows = {
        title = "Cycles for one read of constant memory on an H100",
        columns = { "addresses in the warp", "measured", "our model, fitted to it" },
      }
      for i, row in ipairs(recorded("latency", { what = "constant_load_by_addresses" })) do
        rows[i] = { row.parameter, row.cycles, { simulated_latency(row.parameter), "{value:0}" } }
      end
      return bars(rows)
    end,
    values = function()
      local real = recorded("latency", { what = "constant_load_by_addresses" })
      local function load(KiB)
        return recorded("latency", { what = "global_load_by_working_set_kib", parameter = KiB })[1].cycles
      end
      return { each = real[2].cycles - real[1].cycles, worst = real[#real].cycles, l2 = load(4096) }
    end,
    text = [[Each further address adds {each:0} cycles. With all 32 lanes apart, a hit in the
      constant cache takes **{worst:0} cycles**: longer than a global load that misses L1 and goes
      all the way to L2, which takes {l2:0}.]],
    claim("a scattered read is slower than L2", function(r) return r.worst > r.l2 end),
  },

  step {
    title = "What to remember",
    figure = function()
      local real = recorded("counters", { program = "constant_memory" })
      local rows = {
        title = "Time of a whole kernel against a uniform index, measured on an H100",
        columns = { "addresses", "time" },
      }
      for i, addresses in ipairs { 1, 2, 8, 32 } do
        rows[i] = { addresses, { real[i].cycles / real[1].cycles, "{value:1}×" } }
      end
      return bars(rows)
    end,
    text = [[
      - A constant read takes one pass for each different address in the warp.
      - Use it for what all lanes read together: coefficients, filter weights.
      - A table that lanes index differently goes in shared or global memory.]],
  },
}
