local add = cuda [[
__global__ void add(int *c, const int *a, const int *b)
{
    int i = threadIdx.x;
    c[i] = a[i] + b[i];
}
]]

local BLOCKS = [[
__global__ void add(int *c, const int *a, const int *b, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    %sc[i] = a[i] + b[i];
}
]]
local unguarded, guarded = cuda(BLOCKS:format ""), cuda(BLOCKS:format "if (i < n)\n        ")

local STARTER = [[
// Should set y[i] = 2 * x[i] + y[i] for every i below n.
// It is launched in blocks of 64 threads.
__global__ void scale_and_add(int *y, const int *x, int n)
{
    int i = %s;
    %sy[i] = 2 * x[i] + y[i];
}
]]

local function ones(i)
  return i + 1
end

local function hundreds(i)
  return 100 * (i % 9 + 1)
end

local function arrays(gpu, n)
  return gpu:alloc("int", n), gpu:alloc("int", n, ones), gpu:alloc("int", n, hundreds)
end

local function one_block(gpu, knobs)
  gpu:launch(add.add, { block = knobs.threads }, arrays(gpu, knobs.threads))
end

local function whole_program(gpu)
  local c, a, b = gpu:alloc("int", 8), gpu:alloc("int", 8), gpu:alloc("int", 8)
  gpu:copy(a, gpu:pinned("int", 8, ones):named "host_a")
  gpu:copy(b, gpu:pinned("int", 8, hundreds):named "host_b")
  gpu:launch(add.add, { block = 8 }, c, a, b)
  gpu:copy(gpu:pinned("int", 8):named "host_c", c)
end

local function many_blocks(code)
  return function(gpu, knobs)
    local c, a, b = arrays(gpu, knobs.n)
    gpu:launch(code.add, { grid = (knobs.n + knobs.block - 1) // knobs.block, block = knobs.block }, c, a, b, knobs.n)
  end
end

return lesson {
  title = "Your first kernel",
  summary = "Add two arrays with no loop, and learn the keys on the way.",
  introductory = true,

  predict {
    title = "A loop with no loop",
    run = one_block,
    knobs = { threads = 8 },
    show = { "source", "arrays" },
    more = { "variables" },
    ask = [[This function has no loop, and we call it once. How many of the {threads} elements of `c`
      does it fill?]],
    answer = "threads",
    unit = "all {value}",
    pause {
      at = "global_load",
      text = [[{threads} **threads** ask for `a[i]` in the same **cycle**, one tick of the GPU's clock! The lesson
        has stopped here so that you can look. **Space** always goes on, and **Page Up** goes back.]],
    },
    why = [[A `__global__` function is a **kernel**. We launched it as `add<<<1, {threads}>>>`, so the GPU
      ran it in {threads} **threads** at once. All run the same code, but each finds its own number in
      `threadIdx.x`.]],
    notes = "The loop has not vanished: it has become the launch. Ask what its body and its counter were.",
    claim("every element is filled", function(r) return r.arrays.c[7] == 808 end),
  },

  step {
    title = "Be one thread",
    run = one_block,
    knobs = { threads = 8 },
    lane = 3,
    show = { "source", "variables", "arrays" },
    main = "variables",
    text = [[To read a kernel, pretend to be one thread. Thread 3 is marked, and **Up** and **Down**
      pick another. **Right** and **Left** move time by one cycle.]],
    pause {
      at = "global_load",
      nth = 2,
      plus = 8,
      text = [[Thread 3 has asked for `a[3]` and `b[3]`, and now nothing happens. Press **w** to ask why.
        Then hold **Left**: everything here can run backwards.]],
    },
    after = [[Most of those {cycles} cycles went on waiting for memory: remember that. **r** replays a
      step, **s** lists all steps, and **?** shows every key.]],
    claim("waiting dominates", function(r) return r.stall_long_scoreboard_percent > 50 end),
  },

  step {
    title = "Copy, launch, copy back",
    run = whole_program,
    show = { "links" },
    more = { "source", "arrays" },
    text = [[The GPU has a memory of its own, and your arrays start out in the CPU's. So the CPU, called
      the **host**, has three jobs around every kernel. Watch them on this timeline.]],
    pause {
      at = "copy_end",
      nth = 2,
      text = "First, `cudaMalloc` made room on the GPU, and two calls of `cudaMemcpy` sent `a` and `b` across.",
    },
    pause {
      at = "launch_end",
      text = [[Second, the **launch**. The host does not wait for a kernel: it has already asked for the
        result, and that copy is what waits.]],
    },
    after = [[Third, `c` came back. The whole took {microseconds:time}, which is {cycles} cycles, for eight
      additions. A GPU pays off only when it gets a great deal to do.]],
    notes = "Before each click, ask what the host must do next. At the end, have the room find the kernel's thin bar.",
    claim("the result reaches the host", function(r) return r.arrays.host_c[0] == 101 end),
  },

  step {
    title = "More threads, then",
    run = one_block,
    knobs = { threads = { 1024, 1025 } },
    may_fail = true,
    show = { "source", "arrays" },
    more = { "variables" },
    values = function(r)
      return { first = r.arrays.c[0] }
    end,
    text = function(r)
      if r.error then
        return [[Now it is `add<<<1, {threads}>>>`, and the run is over before it began. Press
          **Space** to see why.]]
      end
      return [[One thread for each element: `add<<<1, {threads}>>>`. The number above this text is a
        **knob**. Play the step, then press **k** to turn it and ask for one thread more.]]
    end,
    after = function(r)
      if r.error then
        return [[**Nothing ran**, and even `c[0]` is still {first}. A **block** of threads holds at most
          {machine.max_threads_per_block}. A real program does not crash here: you learn of
          `{error}` only if you call `cudaGetLastError()`.]]
      end
      return "All {threads} elements are done. Now press **k**."
    end,
    claim("1025 threads are refused", function(r) return (r.error ~= false) == (r.threads > 1024) end),
  },

  predict {
    title = "A grid of blocks",
    run = many_blocks(unguarded),
    knobs = { n = 24, block = 8 },
    show = { "source", "arrays" },
    more = { "variables" },
    ask = [[For more threads, launch more blocks: a **grid**. Here is `add<<<3, 8>>>`. `blockIdx.x` is the
      block's number and `blockDim.x` its size. Which `i` does thread 5 of block 2 get?]],
    answer = function(r) return 2 * r.block + 5 end,
    pause {
      at = "global_store",
      text = "Each block fills its own stretch of `c`. Blocks may run in any order, or side by side.",
    },
    why = [[Two whole blocks of {block} come before it, and then 5 threads. Nearly every kernel begins with
      this line, which gives each thread of the grid an index of its own.]],
    notes = "Let them work it out on paper. Someone will count from 1 and say 13: blocks and threads count from 0.",
  },

  step {
    title = "One block too long",
    run = many_blocks(unguarded),
    knobs = { n = 20, block = 8 },
    may_fail = true,
    show = { "source", "arrays" },
    more = { "variables" },
    values = function(r)
      return { launched = r.blocks * r.threads, spare = r.blocks * r.threads - r.n }
    end,
    text = [[Now the arrays have {n} elements. Blocks come whole, so we round up to {blocks} blocks, which
      is {launched} threads. What do the last {spare} do?]],
    after = [[They reach **past the end** of the array. warpstep stops and names the thread. A real GPU often
      carries on, and overwrites whatever lies there.]],
    claim("the spare threads fault", function(r) return r.fault ~= false end),
  },

  step {
    title = "The bounds check",
    run = many_blocks(guarded),
    knobs = { n = { 20, 31, 5 }, block = 32 },
    show = { "lanes", "arrays" },
    more = { "source", "variables" },
    text = [[The cure is one `if`. Here a block of {block} threads adds {n} elements. They run as one
      team, a **warp**, and each cell of a strip is one thread's place in it, a **lane**.]],
    pause {
      at = "global_store",
      text = "Only the first {n} threads store. The others failed the test, and sit this line out.",
    },
    after = [[Round the grid **up**, and let the spare threads do **nothing**. Press **e** to edit
      this kernel and try your own.]],
    claim("the last element is right", function(r)
      return r.arrays.c[r.n - 1] == ones(r.n - 1) + hundreds(r.n - 1)
    end),
  },

  challenge {
    title = "Challenge: any size at all",
    starter = cuda(STARTER:format("threadIdx.x", "")),
    solution = cuda(STARTER:format("blockIdx.x * blockDim.x + threadIdx.x", "if (i < n)\n        ")),
    cases = { { n = 64 }, { n = 128 }, { n = 150 }, { n = 1 }, function() return { n = math.random(577, 639) } end },
    max_cycles = 400,
    run = function(gpu, case, code)
      local function digit() return math.random(9) end
      local y, x = gpu:alloc("int", case.n, digit):named "y", gpu:alloc("int", case.n, digit):named "x"
      gpu:launch(code.scale_and_add, { grid = (case.n + 63) // 64, block = 64 }, y, x, case.n)
    end,
    expect = function(r)
      return { y = function(i) return 2 * r.inputs.x[i] + r.inputs.y[i] end }
    end,
    show = { "source", "arrays" },
    more = { "variables" },
    text = "This kernel works only when `n` is 64. Press **e** to open it in your editor: each save checks it again.",
    goal {
      text = "The threads share the work",
      holds = function(r) return r.all_global_requests <= 8 * r.warps end,
      feedback = "A few threads do it all. Give each thread one element.",
    },
    hints = {
      "With two blocks, two threads have the same `threadIdx.x`. What tells them apart?",
      "With `n` = 150 there are 192 threads. Which of them must do nothing?",
    },
    why = "The block's number gives every thread an index of its own, and `if (i < n)` stops the spare ones.",
  },

  step {
    title = "What you have seen",
    figure = tabulate {
      title = "A CUDA program",
      columns = { "to", "write" },
      { "make room on the GPU", "cudaMalloc(&a, bytes);" },
      { "send the input", "cudaMemcpy(a, host_a, bytes, cudaMemcpyHostToDevice);" },
      { "launch enough blocks", "add<<<(n + 255) / 256, 256>>>(c, a, b, n);" },
      { "see if it started", "cudaGetLastError();" },
      { "fetch the result", "cudaMemcpy(host_c, c, bytes, cudaMemcpyDeviceToHost);" },
      { "compile for a GPU", "nvcc add.cu" },
    },
    text = [[
      - A kernel is the body of a loop, and the launch gives each index a thread.
      - Threads come in blocks of at most 1024, so compute `i` and check it.
      - `warpstep FILE.cu` shows a program of your own in the same way.]],
  },
}
