local code = cuda [[
__global__ void sum(float *total, const float *x, int n)
{
    float s = 0;
    for (int i = 0; i < n; i++)
        s += x[i];
    *total = s;
}

__global__ void fade(float *data)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float x = data[i];
    for (int k = 0; k < 24; k++)
        x = powf(x, 0.99f);
    data[i] = x;
}

__global__ void count(int *big, const int *x, int n)
{
    int found = 0;
    for (int i = 0; i < n; i++)
        if (x[i] >= 50)
            found++;
    *big = found;
}

__global__ void follow(int *end, const int *next)
{
    int at = threadIdx.x;
    for (int k = 0; k < 8; k++)
        at = next[at];
    end[threadIdx.x] = at;
}
]]

local SLOPES = [[
// Sets slope[i] to height[i] - height[i - 1], or height[0] for i = 0.
// It is launched with at least n threads, in blocks of 128.
__global__ void slopes(int *slope, const int *height, int n)
{
%s
}
]]

local LOOP = [[
    if (blockIdx.x == 0 && threadIdx.x == 0) {
        int previous = 0;
        for (int i = 0; i < n; i++) {
            slope[i] = height[i] - previous;
            previous = height[i];
        }
    }]]

local THREADS = [[
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        slope[i] = height[i] - (i > 0 ? height[i - 1] : 0);]]

local CPU, GPU = "8-core CPU (an estimate)", "H100 GPU"

local function add_up(gpu)
  gpu:launch(code.sum, { block = 1 }, gpu:alloc("float", 1), gpu:alloc("float", 1000, 1), 1000)
end

-- Blocks shrink with the job, so that even a small one reaches all of the CPU's cores.
local function fade(gpu, data)
  local block = math.min(data.count // 8, 128)
  gpu:launch(code.fade, { grid = data.count // block, block = block }, data)
end

local function in_place(gpu, knobs)
  fade(gpu, gpu:alloc("float", knobs.n, 2))
end

local function with_copies(gpu, knobs)
  local host, data = gpu:pinned("float", knobs.n, 2), gpu:alloc("float", knobs.n)
  gpu:copy(data, host)
  fade(gpu, data)
  gpu:copy(host, data)
end

local function count_big(gpu, knobs)
  local numbers = {}
  for i = 1, 600 do
    table.insert(numbers, math.random(i), i % 100)
  end
  if knobs.sorted then
    table.sort(numbers)
  end
  gpu:launch(code.count, { block = 1 }, gpu:alloc("int", 1), gpu:alloc("int", numbers), #numbers)
end

local function follow(gpu, knobs)
  local links = gpu:alloc("int", 8 * 1024, function(i) return i + 1024 end)
  gpu:launch(code.follow, { block = knobs.threads }, gpu:alloc("int", knobs.threads), links)
end

local function nanoseconds(cycles, machine)
  return 1000 * cycles / machine.clock_mhz
end

return lesson {
  title = "CPU against GPU",
  summary = "One is quick, and the other gets a lot done. When does which win?",
  needs = { "first-kernel" },
  machine = "h100",
  optimise = true,
  introductory = true,

  compare {
    title = "One thread against one",
    run = add_up,
    a = { label = GPU },
    b = { label = CPU, machine = "cpu" },
    show = { "progress" },
    more = { "source" },
    ask = [[One thread adds up 1,000 numbers, on a top GPU and on an ordinary server CPU. Each has the
      numbers in its own memory already. Who wins?]],
    choices = { "The GPU, easily", "It is close", "The CPU, easily" },
    answer = function(r) return r.speedup > 2 and 3 or r.speedup > 0.5 and 2 or 1 end,
    pause {
      at = "global_load",
      nth = 100,
      text = [[The CPU has finished, and the GPU has hardly begun.]],
    },
    why = [[The CPU is **{speedup}× faster**. The time that one task takes is its **latency**, and a CPU
      is built to cut it. A GPU's thread is slow. (Our H100 is checked against a real one. Our CPU is
      an **estimate**, mostly from published figures.)]],
    notes = "The clocks differ, so the race is in nanoseconds. Their ratio explains only a small part of the gap.",
    claim("the CPU wins easily", function(r) return r.speedup > 4 end),
  },

  compare {
    title = "The return match",
    run = in_place,
    knobs = { n = 16384 },
    a = { label = CPU, machine = "cpu" },
    b = { label = GPU },
    show = { "progress" },
    more = { "source" },
    values = function(r)
      local cpu, gpu = r.a.machine, r.b.machine
      return { gpu_lanes = gpu.sms * gpu.fp32.lanes, cpu_lanes = cpu.sms * cpu.fp32.lanes }
    end,
    text = [[Now {n} numbers each need a long calculation, and none depends on another. The CPU does its
      best: all {a.machine.sms} cores work, each on {a.machine.warp_size} numbers with one instruction.
      The GPU gives every number a thread.]],
    after = [[The GPU is **{speedup}× faster**. Work done per second is **throughput**. The GPU can
      start {gpu_lanes} additions in a cycle and the CPU {cpu_lanes}. One is a bus and the other a
      racing car: which is quicker depends on how many are travelling.]],
    claim("the GPU wins easily", function(r) return r.speedup > 5 end),
  },

  compare {
    title = "Count the journey too",
    knobs = { n = { 1024, 16384 } },
    launch_cost = true,
    a = { label = CPU, machine = "cpu", run = in_place },
    b = { label = "H100, with launch and copies", run = with_copies },
    show = { "progress" },
    more = { "source" },
    ask = [[That race left something out. Your numbers start in the CPU's memory, so the GPU must also pay
      for two copies and a launch. Who wins now, with **{n}** numbers?]],
    choices = { "The CPU", "The GPU" },
    answer = function(r) return r.speedup > 1 and 2 or 1 end,
    why = function(r)
      if r.speedup < 1 then
        return [[The CPU, in {a.microseconds:time}. The GPU's kernel needs only {b.kernel_microseconds:time}, but
          with the journey it takes **{b.microseconds:time}**. Press **k** for a larger job.]]
      end
      return [[The GPU, but only by **{speedup}×**. Its kernel takes {b.kernel_microseconds:time} of the
        {b.microseconds:time}. Distrust any speed-up that leaves out the copies.]]
    end,
    claim("only the larger job repays the journey", function(r) return (r.speedup > 1) == (r.n > 1024) end),
    claim("the journey dominates", function(r) return r.b.kernel_microseconds < r.b.microseconds / 3 end),
  },

  step {
    title = "How big is big enough?",
    values = function()
      local times = {}
      for _, n in ipairs { 256, 1024, 4096, 8192, 16384 } do
        local cpu = measure { run = in_place, knobs = { n = n }, machine = "cpu", launch_cost = true }
        table.insert(times, { n, cpu.microseconds, measure { run = with_copies, knobs = { n = n } }.microseconds })
      end
      return { times = times, least = times[1][3] }
    end,
    figure = function(r)
      return plot {
        title = "Microseconds for the whole job",
        columns = { "numbers", CPU, "H100, with launch and copies" },
        log_x = true,
        table.unpack(r.times),
      }
    end,
    text = [[The GPU pays about {least:time} however small the job, so here it needs **thousands** of numbers
      to win. With less work for each number the lines cross later. If the CPU can finish a number in less
      time than it takes to copy it, they never do.]],
    claim("the lines cross in the thousands", function(r)
      return r.times[2][2] < r.times[2][3] and r.times[4][2] > r.times[4][3]
    end),
  },

  step {
    title = "The CPU's ladder of caches",
    values = function()
      local cpu, gpu = measure { run = add_up, machine = "cpu" }.machine, measure { run = add_up }.machine
      return { cpu = cpu, gpu = gpu }
    end,
    figure = function(r)
      local rows = { title = "Nanoseconds to fetch one number", columns = { "from", "ns" } }
      for level = 1, 3 do
        local cache = r.cpu["l" .. level]
        local name = format("CPU cache {level}, {bytes:bytes} (estimate)", { level = level, bytes = cache.bytes })
        table.insert(rows, { name, nanoseconds(cache.latency, r.cpu) })
      end
      table.insert(rows, { "CPU main memory (estimate)", nanoseconds(r.cpu.dram.latency, r.cpu) })
      for _, place in ipairs {
        { "H100 cache 1 (measured)", 16 },
        { "H100 cache 2 (measured)", 4096 },
        { "H100 main memory (measured)", 262144 },
      } do
        local row = recorded("latency", { what = "global_load_by_working_set_kib", parameter = place[2] })[1]
        table.insert(rows, { place[1], nanoseconds(row.cycles, r.gpu), marked = true })
      end
      return bars(rows)
    end,
    text = [[Why is a CPU's thread so quick? First, it has **caches**: small, fast memories that keep what was
      used lately, each larger and slower than the last. The GPU has them too, but is **slower on every
      rung**. Its memory is built to deliver much at once, not to answer soon.]],
  },

  compare {
    title = "Shuffled or sorted",
    machine = "cpu",
    optimise = false,
    run = count_big,
    a = { label = "CPU, shuffled numbers", knobs = { sorted = false } },
    b = { label = "CPU, the same numbers sorted", knobs = { sorted = true } },
    show = { "progress" },
    more = { "source" },
    ask = [[One CPU thread counts with `if (x[i] >= 50) found++`, compiled just as written. A and B have
      the same numbers, and run exactly the same number of instructions. Who wins?]],
    choices = { "B, sorted", "They tie", "A, shuffled" },
    answer = function(r) return r.speedup > 1.1 and 1 or r.speedup > 0.9 and 2 or 3 end,
    why = [[B is **{speedup}× faster**. A CPU does not wait to learn which way an `if` goes: it guesses from
      the past and runs ahead. That is **branch prediction**. On shuffled numbers half its guesses are
      wrong, and that work is thrown away. A GPU does not guess.]],
    claim("both do the same work", function(r) return r.a.instructions == r.b.instructions end),
    claim("sorted numbers are clearly faster", function(r) return r.speedup > 1.3 end),
  },

  compare {
    title = "A thousand threads wait",
    run = follow,
    a = { label = "H100, 1,024 threads", knobs = { threads = 1024 } },
    b = { label = "H100, one thread", knobs = { threads = 1 } },
    show = { "progress" },
    more = { "source" },
    ask = [[B's one thread follows a chain of links, `at = next[at]`, and waits for memory at each. A has 1,024
      threads with a chain each, all on just one of the GPU's {a.machine.sms} processors. How many times
      longer does A take?]],
    answer = "speedup",
    tolerance = 0.5,
    unit = "{value:1}×",
    why = [[A thousand times the work takes **{speedup}×** the time. When some threads must wait, the GPU turns
      to others, so all the waits overlap. A CPU makes waits short. A GPU **hides** them, and spends the
      chip area that it saves on arithmetic.]],
    claim("the crowd takes hardly longer", function(r) return r.speedup < 2 end),
  },

  compare {
    title = "The price of a switch",
    run = function(gpu) follow(gpu, { threads = 1024 }) end,
    knobs = { cost = { 2000, 200 } },
    a = {
      label = "if a switch cost {cost} cycles",
      machine = function(knobs) return { base = "h100", switch_cycles = knobs.cost } end,
    },
    b = { label = "the H100 as it is" },
    show = { "progress" },
    more = { "source" },
    text = [[Why does a CPU not do the same? A core holds just one or two threads. To run another, the
      operating system must save one's variables and load the other's: a **context switch**, of some
      thousands of cycles. A is an imaginary GPU that pays for its switches.]],
    after = [[A takes **{speedup}×** as long. A real GPU keeps every running thread's variables on the chip
      all the time, so there is nothing to save, and a switch is **free**. Press **k** for a cheaper switch: it
      still hurts.]],
    claim("costly switches spoil the trick", function(r) return r.speedup > 1.8 end),
  },

  challenge {
    title = "Challenge: undo the loop",
    starter = cuda(SLOPES:format(LOOP)),
    solution = cuda(SLOPES:format(THREADS)),
    cases = { { n = 512 }, function() return { n = math.random(513, 639) } end, { n = 1 } },
    run = function(gpu, case, kernels)
      local slope = gpu:alloc("int", case.n, -100):named "slope"
      local height = gpu:alloc("int", case.n, function() return math.random(99) end):named "height"
      gpu:launch(kernels.slopes, { grid = (case.n + 127) // 128, block = 128 }, slope, height, case.n)
    end,
    expect = function(r)
      local height = r.inputs.height
      return { slope = function(i) return height[i] - (i > 0 and height[i - 1] or 0) end }
    end,
    show = { "source", "arrays" },
    more = { "progress" },
    text = [[Someone pasted a CPU's loop into a kernel. It is right, but one slow thread does it
      all. Share out the work.]],
    goal {
      text = "Done within 2 µs",
      holds = function(r) return r.microseconds <= 2 end,
      feedback = "It takes {microseconds:time}.",
    },
    hints = {
      "Give each thread one `i`, as in the first lesson, and check it against `n`.",
      "`previous` seems to tie each trip to the last. But its value is in `height` for anyone to read.",
      "Thread 0 has no `height[i - 1]`.",
    },
    why = [[Each thread reads its own height and its neighbour's. Every height is now read twice, and yet it
      is far faster: a GPU would rather do **more work** than do it **in turn**.]],
  },

  step {
    title = "Two answers to waiting",
    figure = tabulate {
      title = "Two designs",
      columns = { "", "CPU", "GPU" },
      { "is built for", "latency", "throughput" },
      { "runs at once", "tens of threads", "many thousands" },
      { "spends its chip on", "caches and guessing", "arithmetic" },
      { "meets slow memory by", "shortening the wait", "running other threads" },
      { "switches threads in", "thousands of cycles", "no time" },
    },
    text = [[
      - One GPU thread is **slow**. The GPU wins only with thousands of them.
      - It needs much independent work, enough to repay the launch and copies.
      - Small jobs, and steps that each need the last, belong on the CPU.]],
  },
}
