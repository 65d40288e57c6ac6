local work = cuda [[
__global__ void damp(float *data, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float x = data[i];
    for (int k = 0; k < 12; k++)
        x = x * 0.5f + 1;
    data[i] = x;
}
]]

local numbered = cuda [[
__global__ void number(int *warp_of)
{
    int x = threadIdx.x, y = threadIdx.y;
    int t = y * blockDim.x + x;
    warp_of[t] = t / warpSize;
}
]]

local ordered = cuda [[
__global__ void race(int *finished, int *count)
{
    float x = 1;
    for (int k = 0; k < 9 - 4 * (blockIdx.x % 3); k++)
        x = x * 0.5f + 1;
    if (threadIdx.x == 0 && x > 0)
        finished[atomicAdd(count, 1)] = blockIdx.x;
}
]]

local PAINT = [[
// Should set every pixel to 100 * row + column. The image is stored
// row by row, and a 2D grid of blocks of 16 by 4 threads covers it.
__global__ void paint(int *image, int width, int height)
{
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    int row = %s;
    if (%s)
        image[row * width + column] = 100 * row + column;
}
]]

local SHAPES = { ["8 x 8"] = { 8, 8 }, ["16 x 4"] = { 16, 4 }, ["4 x 16"] = { 4, 16 }, ["12 x 6"] = { 12, 6 } }

local function damp(gpu, knobs)
  local shape = { grid = (knobs.n + knobs.block - 1) // knobs.block, block = knobs.block }
  gpu:launch(work.damp, shape, gpu:alloc("float", knobs.n, 1), knobs.n)
end

local function number_threads(gpu, knobs)
  local shape = SHAPES[knobs.shape] or { knobs.block, 1 }
  gpu:launch(numbered.number, { block = shape }, gpu:alloc("int", shape[1] * shape[2]))
end

local function number_a_row(gpu, knobs)
  number_threads(gpu, { shape = "", block = knobs.block })
end

return lesson {
  title = "Threads, warps and blocks",
  summary = "How a grid is cut up, and why 33 threads cost as much as 64.",
  needs = { "first-kernel" },

  compare {
    title = "One thread more",
    knobs = { n = 1056 },
    a = { label = "blocks of 33", run = damp, knobs = { block = 33 } },
    b = { label = "blocks of 32", run = damp, knobs = { block = 32 } },
    show = { "warps" },
    more = { "progress", "grid" },
    ask = "The same {n} threads do the same work, in blocks of 33 or in blocks of 32. How do the times compare?",
    choices = { "Equal", "A is 3% slower", "A is far slower" },
    answer = function(r) return r.speedup > 1.3 and 3 or r.speedup > 1.01 and 2 or 1 end,
    why = [[B is **{speedup}× faster**. Look at A's strips: every second one has a single thread in it. Between
      the thread and the block there is a unit that the code never mentions.]],
    notes = [[Take a vote. 3% is the reasonable guess, since 33 is 3% more than 32. The next step says why
      it is wrong.]],
    claim("blocks of 33 take nearly twice as long", function(r) return r.speedup > 1.6 end),
  },

  step {
    title = "A block is cut into warps",
    run = number_a_row,
    knobs = { block = { 96, 33, 100 } },
    show = { "threads" },
    more = { "warps", "source" },
    values = function(r)
      return { idle = 32 * r.warps - r.block }
    end,
    text = [[The hardware never runs one thread. It cuts each block into **warps** of {machine.warp_size}
      consecutive threads, and runs a warp's threads together, one in each of its **lanes**.]],
    after = function(r)
      if r.idle == 0 then
        return "{block} threads make exactly {warps} warps. Press **k** for a block that does not divide so well."
      end
      return [[{block} threads need {warps} warps, and {idle} lanes of the last stay empty. That **partial warp**
        takes as long as a full one, and no other block may use its lanes.]]
    end,
    notes = "Press **k** for the block of 33, and point at the 31 empty lanes. They explain the race just seen.",
    claim("warps are rounded up", function(r) return r.warps == (r.block + 31) // 32 end),
  },

  step {
    title = "The price of a block size",
    figure = function()
      local rows = { title = "Cycles for 768 threads, by block size", columns = { "block", "cycles", "lanes at work" } }
      for _, block in ipairs { 8, 16, 32, 33, 48, 64, 65, 96, 128 } do
        local run = measure { run = damp, knobs = { n = 768, block = block } }
        table.insert(rows, { block, run.cycles, { run.active_lanes, "{value:0} of 32" }, marked = block % 32 == 0 })
      end
      return bars(rows)
    end,
    text = [[Each bar is a run. The time follows the number of **warps**, not of threads, so make the block size a
      **multiple of 32**. 128 and 256 are the usual choices.]],
  },

  predict {
    title = "Two dimensions, one line",
    run = number_threads,
    knobs = { shape = { "8 x 8", "16 x 4", "4 x 16", "12 x 6" } },
    show = { "threads" },
    more = { "source", "arrays" },
    values = function(r)
      local width = SHAPES[r.shape][1]
      return { width = width, row = 31 // width }
    end,
    ask = [[For an image, a block may be a rectangle: {shape} threads here, each with a `threadIdx.x` and a
      `threadIdx.y`. What is the largest `threadIdx.y` in warp 0?]],
    answer = "row",
    why = [[Threads are numbered like words on a page, with **x running fastest**, and every 32 are a warp. With
      rows of {width}, warp 0 ends in row {row}. A warp knows nothing of rows. Press **k** for other shapes.]],
    claim("thread 31 ends warp 0", function(r) return r.arrays.warp_of[31] == 0 and r.arrays.warp_of[32] == 1 end),
  },

  step {
    title = "Blocks are handed out",
    run = damp,
    knobs = { n = 3072, block = 512 },
    show = { "grid" },
    more = { "warps" },
    text = [[The GPU is made of {machine.sms} processors here, and 132 on an H100. Each is an **SM**. A block goes
      whole to one SM and stays until it ends. This grid has {blocks} blocks.]],
    pause {
      at = "block_end",
      text = [[Each SM has room for {blocks_per_sm} of these blocks, so the others have been waiting. One has just
        ended, and the next takes its place.]],
    },
    after = "A grid may be far larger than the GPU. That is why one program fits small and large GPUs alike.",
    claim("some blocks must wait", function(r) return r.blocks > r.blocks_per_sm * r.machine.sms end),
  },

  predict {
    title = "Who finishes first?",
    run = function(gpu)
      gpu:launch(ordered.race, { grid = 6, block = 32 }, gpu:alloc("int", 6, -1), gpu:alloc("int", 1))
    end,
    show = { "grid", "arrays" },
    more = { "source", "warps" },
    values = function(r)
      return { first = r.arrays.finished[0] }
    end,
    ask = [[Six blocks with uneven amounts of work each write their number to `finished` when done.
      Does block 0 come first?]],
    choices = { "Always", "Not necessarily" },
    answer = function(r) return r.first == 0 and 1 or 2 end,
    why = [[Block {first} came first. CUDA promises **no order** among blocks, nor that two run at the same time. So
      a block must never wait for another. Only threads of one block can work together safely.]],
    claim("block 0 is not first", function(r) return r.first ~= 0 end),
  },

  challenge {
    title = "Challenge: paint every pixel",
    starter = cuda(PAINT:format("threadIdx.y", "column < width")),
    solution = cuda(PAINT:format("blockIdx.y * blockDim.y + threadIdx.y", "column < width && row < height")),
    cases = {
      { width = 16, height = 8 },
      { width = 20, height = 7 },
      function() return { width = math.random(41, 47), height = math.random(13, 15) } end,
    },
    max_cycles = 300,
    run = function(gpu, case, code)
      local image = gpu:alloc("int", case.width * case.height, -1):named "image"
      local shape = { grid = { (case.width + 15) // 16, (case.height + 3) // 4 }, block = { 16, 4 } }
      gpu:launch(code.paint, shape, image, case.width, case.height)
    end,
    expect = function(r)
      return { image = function(i) return 100 * (i // r.width) + i % r.width end }
    end,
    show = { "matrix" },
    more = { "source", "threads" },
    text = "Only the top of this image gets painted, and it gets painted twice. Make the kernel cover any image once.",
    goal {
      text = "Each thread paints its own pixel, once",
      holds = function(r)
        return r.global_written_bytes <= 4 * r.width * r.height and r.all_global_requests <= r.warps
      end,
      feedback = "Some threads paint many pixels, or some pixels are painted again.",
    },
    hints = {
      "The grid has two dimensions too. What does `column` use that `row` does not?",
      "Seven rows need two blocks of four. The eighth row of threads has no pixels.",
    },
    why = "Each dimension gets the same two things: the block's offset, and a bounds check.",
  },

  step {
    title = "Four sizes of thing",
    figure = tabulate {
      title = "From small to large",
      columns = { "unit", "size", "what it means" },
      { "thread", "1", "has its own index and variables" },
      { "warp", "32 threads", "runs each instruction together" },
      { "block", "up to 1024 threads", "stays on one SM, and can cooperate" },
      { "grid", "any number of blocks", "one launch, in no particular order" },
    },
    text = [[
      - You choose blocks and the grid. The hardware makes warps, with x fastest.
      - Time is paid by the warp, so keep blocks a multiple of 32.]],
  },
}
