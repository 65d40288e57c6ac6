local sums = cuda [[
__global__ void row_sums(float *out)
{
    __shared__ float tile[32][WIDTH];
    int x = threadIdx.x, y = threadIdx.y;
    tile[y][x] = y + x;
    __syncthreads();
    float sum = 0;
    for (int k = 0; k < 32; k += 2)
        sum += tile[x][k];
    out[y * 32 + x] = sum;
}
]]

-- Gives each word its own number plus 100, so that the values read can be traced.
local FILL = [[
__device__ void fill(float *tile, int words)
{
    for (int i = threadIdx.x; i < words; i += 32)
        tile[i] = 100 + i;
    __syncthreads();
}

]]

local strided = cuda(FILL .. [[
__global__ void strided(float *out, int stride)
{
    extern __shared__ float tile[];
    fill(tile, 32 * stride);
    float x = tile[threadIdx.x * stride];
    out[threadIdx.x] = x;
}
]])

local shared_word = cuda [[
__global__ void together(float *out, int sharing)
{
    __shared__ float tile[32];
    tile[threadIdx.x] = 100 + threadIdx.x;
    __syncthreads();
    float x = tile[threadIdx.x / sharing];
    out[threadIdx.x] = x;
}
]]

-- The layouts differ in the length of a row, and in where an element lies in its row.
local COLUMN = [[
__device__ void fill(float tile[32][%d])
{
    for (int r = 0; r < 32; r++)
        tile[r][%s] = 10 * r + threadIdx.x;
    __syncthreads();
}

__global__ void column(float *out, int c)
{
    __shared__ float tile[32][%d];
    fill(tile);
    float x = tile[threadIdx.x][%s];
    out[threadIdx.x] = x;
}
]]

local COLUMNS = {
  plain = cuda(COLUMN:format(32, "threadIdx.x", 32, "c")),
  padded = cuda(COLUMN:format(33, "threadIdx.x", 33, "c")),
  swizzled = cuda(COLUMN:format(32, "threadIdx.x ^ r", 32, "c ^ threadIdx.x")),
}

local INDEXED = [[
__global__ void read(float *out)
{
    __shared__ float tile[32][32];
    int x = threadIdx.x, y = threadIdx.y;
    for (int r = 0; r < 32; r++)
        tile[r][y * blockDim.x + x] = 10 * r + x;
    __syncthreads();
    float v = tile%s;
    out[y * blockDim.x + x] = v;
}
]]

local wide = cuda(FILL .. [[
__global__ void wide(float4 *out)
{
    __shared__ float4 tile[32];
    fill((float *)tile, 4 * 32);
    float4 v = tile[threadIdx.x];
    out[threadIdx.x] = v;
}
]])

local chase = cuda [[
__global__ void chase(int *out, int stride)
{
    __shared__ int next[32 * 32];
    int i = threadIdx.x % 32 * stride;
    next[i] = i;
    __syncthreads();
    #pragma unroll
    for (int k = 0; k < 64; k++)
        i = next[i];
    out[threadIdx.x] = i;
}
]]

local TRANSPOSE = [[
// Transposes an n by n matrix.
// Each block of 32 by 8 threads moves one 32 by 32 tile.
__global__ void transpose(float *out, const float *in, int n)
{
    __shared__ float tile[32][%d];
    int x = threadIdx.x, left = blockIdx.x * 32, top = blockIdx.y * 32;
    for (int y = threadIdx.y; y < 32; y += 8)
        if (left + x < n && top + y < n)
            tile[y][x] = in[(top + y) * n + left + x];
    __syncthreads();
    for (int y = threadIdx.y; y < 32; y += 8)
        if (top + x < n && left + y < n)
            out[(left + y) * n + top + x] = tile[x][y];
}
]]

local function sum_rows(gpu, knobs)
  gpu:launch(sums:with { WIDTH = knobs.width }.row_sums, { block = { 32, 32 } }, gpu:alloc("float", 1024))
end

local function read_strided(gpu, knobs)
  local shape = { block = 32, shared = 4 * 32 * knobs.stride }
  gpu:launch(strided.strided, shape, gpu:alloc("float", 32), knobs.stride)
end

local function read_often(gpu, knobs)
  gpu:launch(chase.chase, { block = 32 * knobs.warps }, gpu:alloc("int", 32 * knobs.warps), knobs.stride)
end

-- One warp of a block that is `width` threads wide.
local function read_indexed(gpu, indices, width)
  gpu:launch(cuda(INDEXED:format(indices)).read, { block = { width, 32 // width } }, gpu:alloc("float", 32))
end

local ROW_WIDTHS = { ["[y][x]"] = 32, ["16 wide"] = 16 }

local function passes(r)
  return { passes = r.shared_load_wavefronts }
end

return lesson {
  title = "Bank conflicts",
  summary = "Why one unused column makes shared memory many times faster.",
  needs = { "threads" },

  compare {
    title = "One wasted column",
    a = { label = "tile[32][32]", run = sum_rows, knobs = { width = 32 } },
    b = { label = "tile[32][33]", run = sum_rows, knobs = { width = 33 } },
    optimise = true,
    show = { "banks" },
    more = { "progress", "source" },
    ask = [[Each thread sums along one row of a tile in **shared memory**, the fast scratchpad of a
      block. B's tile has an extra column that is never touched. What does that do?]],
    choices = { "Nothing", "B is a little slower", "B is much faster" },
    answer = 3,
    why = [[B is **{speedup}× faster**. It reads the same values in the same order, and wastes
      memory on top. To see how that can be, we need to look inside shared memory.]],
    notes = "Show of hands first. Then leave the puzzle open: step 6 solves it.",
    claim("padding is several times faster", function(r) return r.speedup > 4 end),
  },

  step {
    title = "32 banks, side by side",
    run = read_strided,
    knobs = { stride = 1 },
    start_at = "barrier",
    values = passes,
    lane = 9,
    show = { "source", "banks" },
    more = { "arrays", "counters" },
    text = [[Shared memory is {machine.banks} small memories, the **banks**. Its 4-byte words are
      dealt out like cards: word 0 to bank 0, word 1 to bank 1, and word 32 to bank 0 again. Here
      the 32 lanes of one warp each read the next word.]],
    pause {
      at = "pass",
      text = [[Each lane has a bank to itself, so all 32 are served at once. Follow lane 9 in the
        top line, from its index to its bank. Up and Down pick another lane.]],
    },
    after = [[A bank hands out **one word at a time**, and one round of all banks is a **pass**.
      This load took {passes|pass|passes}, the best there is.]],
    notes = "Have the room name the bank of word 37, and then of word 64, before you go on.",
    claim("consecutive words take one pass", function(r) return r.passes == 1 end),
  },

  predict {
    title = "Every fourth word",
    run = read_strided,
    knobs = { stride = 4 },
    start_at = "barrier",
    values = passes,
    lane = 9,
    show = { "source", "banks" },
    more = { "arrays", "counters" },
    ask = "Now lane 0 reads word 0, lane 1 word 4, lane 2 word 8, and so on. How many passes does the load take?",
    answer = "passes",
    unit = "{value|pass|passes}",
    pause {
      at = "pass",
      highlight = { lanes = { 0, 8, 16, 24 }, banks = { 0 } },
      point = { bank = 0, label = "four lanes, one bank" },
      text = [[Lanes 0, 8, 16 and 24 want words 0, 32, 64 and 96, which all live in bank 0. They
        must queue. This is a **bank conflict**.]],
    },
    pause {
      at = "pass",
      nth = 3,
      text = "The queues move up by one lane each pass. Three banks in four stand idle all the while, and cannot help.",
    },
    why = [[{passes} passes. The values are not ready until the last lane is served, so a load takes
      as many passes as its **longest queue**.]],
    notes = "Let neighbours talk it over for a minute. As a hint, ask which bank lane 8 needs.",
    claim("stride 4 takes four passes", function(r) return r.passes == 4 end),
  },

  step {
    title = "Turn the stride",
    run = read_strided,
    knobs = { stride = { 5, 6, 8, 32, 33 } },
    start_at = "barrier",
    values = passes,
    lane = 9,
    show = { "source", "banks" },
    more = { "arrays", "counters" },
    text = [[With stride {stride} the lanes are further apart still. Guess the passes, play it,
      then press **k** for the next stride. Which is the worst of 5, 6, 8, 32 and 33?]],
    pause {
      at = "pass",
      text = function(r)
        if r.passes == 1 then
          return [[No queue at all! Stride {stride} wraps around the banks and lands in the gaps,
            until each has exactly one lane. Press **k** for the next stride.]]
        end
        return [[Stride {stride} keeps landing on the same banks, so {passes} lanes queue at each
          of them. Press **k** for the next stride.]]
      end,
    },
    after = [[Stride {stride} took **{passes|pass|passes}**. Distance is not what matters: the passes
      are the **largest power of two that divides the stride**, up to 32. So every odd stride is
      free, and 32 is the worst.]],
    claim("odd strides are free", function(r) return (r.passes == 1) == (r.stride % 2 == 1) end),
  },

  predict {
    title = "Everyone wants one word",
    run = function(gpu, knobs)
      gpu:launch(shared_word.together, { block = 32 }, gpu:alloc("float", 32), knobs.sharing)
    end,
    knobs = { sharing = { 32, 4 } },
    start_at = "barrier",
    values = passes,
    show = { "source", "banks" },
    more = { "arrays", "counters" },
    ask = "Here {sharing} lanes at a time read the very **same word**, and so the same bank. How many passes?",
    answer = "passes",
    unit = "{value|pass|passes}",
    pause {
      at = "pass",
      text = [[The lanes crowd at one bank, but they do not queue. The bank reads its word once, and
        all of them hear it.]],
    },
    why = [[Just {passes}. This is a **broadcast**. Lanes conflict only when they want
      **different words** of one bank.]],
    claim("a broadcast takes one pass", function(r) return r.passes == 1 end),
  },

  step {
    title = "The wasted column, explained",
    run = function(gpu, knobs)
      if ROW_WIDTHS[knobs.layout] then
        read_indexed(gpu, "[y][x]", ROW_WIDTHS[knobs.layout])
      else
        gpu:launch(COLUMNS[knobs.layout].column, { block = 32 }, gpu:alloc("float", 32), 2)
      end
    end,
    knobs = { layout = { "plain", "padded", "swizzled", "[y][x]", "16 wide" } },
    start_at = "barrier",
    values = function(r)
      local width = ROW_WIDTHS[r.layout] or false
      local swapped = width and measure { run = function(gpu) read_indexed(gpu, "[x][y]", width) end }
      return { passes = r.shared_load_wavefronts, width = width, swapped = swapped and swapped.shared_load_wavefronts }
    end,
    lane = 3,
    show = { "source", "banks" },
    more = { "arrays", "counters" },
    text = function(r)
      if r.width then
        return [[Now `threadIdx.x` is the **last** index, so the warp reads along a row of the plain
          tile. Its block is {width} threads wide.]]
      end
      return [[Back to the tile. With `threadIdx.x` as the **first** index, each lane reads its own
        row, so the warp reads a column. The stride between lanes is the length of a row.]]
    end,
    pause {
      at = "pass",
      text = function(r)
        return ({
          plain = [[A row is 32 words, so a whole column lives in one bank: the worst stride there
            is. (`tile[c][threadIdx.x]` would have stride 1.) Press **k** to pad the rows.]],
          padded = [[A row is now 33 words, so each row starts one bank further on, and the column
            runs across all 32. Press **k** for a cure that wastes nothing.]],
          swizzled = [[A **swizzle** keeps element `c` of row `r` at `c ^ r`. Each row is shuffled
            differently, so a column spreads over all banks. Stores must swizzle too.]],
          ["[y][x]"] = "Neighbouring lanes read neighbouring words, each from a bank of its own.",
          ["16 wide"] = "A warp now covers half of one row and half of the next. Both halves lie in banks 0 to 15.",
        })[r.layout]
      end,
    },
    after = function(r)
      if r.width then
        return [[In a block {width} wide, `tile[y][x]` takes **{passes|pass|passes}** and
          `tile[x][y]` takes **{swapped}**. So put `x` last, and mind the shape of the block.]]
      end
      return [[The {layout} tile takes **{passes|pass|passes}** a column. Press **k** for other layouts,
        and then to swap the indices.]]
    end,
    notes = [[This solves the opening puzzle. Show the plain tile, then press **k** once for the padded one;
      the rest is optional.]],
    claim("only the plain tile and the narrow block conflict", function(r)
      return r.passes == (({ plain = 32, ["16 wide"] = 2 })[r.layout] or 1)
    end),
    claim("with x first, a whole row of the block queues", function(r) return r.swapped == r.width end),
  },

  compare {
    title = "What a conflict costs",
    knobs = { warps = { 32, 1 } },
    machine = { base = "classroom", schedulers = 4 }, -- As in a real SM, so that issuing is no limit.
    a = { label = "stride 4", run = read_often, knobs = { stride = 4 } },
    b = { label = "stride 1", run = read_often, knobs = { stride = 1 } },
    optimise = true,
    show = { "banks" },
    more = { "scheduler", "progress" },
    text = [[Four passes against one: is that four times the time? Here each racer has
      {warps|warp|warps}, reading again and again. Warps never conflict with each other, but they
      do take turns at the same banks.]],
    after = function(r)
      if r.warps == 32 then
        return [[**{speedup}×**. With this many warps the banks never rest, so every extra pass
          delays someone. Press **k** to race with one warp.]]
      end
      return [[Only **{speedup}×** with {warps|warp|warps}. A load's trip to the banks and back
        takes longer than its passes, and the banks have time to spare. Conflicts hurt most on a
        busy GPU.]]
    end,
    claim("only a busy SM shows the full factor", function(r)
      return r.warps == 32 and r.speedup > 3 or r.warps == 1 and r.speedup < 2
    end),
  },

  predict {
    title = "Sixteen bytes a lane",
    run = function(gpu)
      gpu:launch(wide.wide, { block = 32 }, gpu:alloc("float", 128))
    end,
    start_at = "barrier",
    values = passes,
    lane = 8,
    show = { "source", "banks" },
    more = { "arrays", "counters" },
    ask = [[Each lane reads the next `float4`, four words wide. Lanes 0 and 8 both need banks 0 to
      3. Is that a conflict?]],
    choices = { "Yes, a 4-way conflict", "No, nothing is lost" },
    answer = function(r) return r.shared_bank_conflicts > 0 and 1 or 2 end,
    pause {
      at = "pass",
      nth = 2,
      text = "Eight lanes are served in each pass, and between them they keep all 32 banks busy.",
    },
    why = [[It takes {passes} passes, but 128 words through 32 banks can never take fewer. Only
      passes **beyond the minimum** are conflicts, and here there are {shared_bank_conflicts}.]],
    claim("four passes and no conflict", function(r) return r.passes == 4 and r.shared_bank_conflicts == 0 end),
  },

  challenge {
    title = "Challenge: a clean transpose",
    starter = cuda(TRANSPOSE:format(32)),
    solution = cuda(TRANSPOSE:format(33)),
    cases = { { n = 32 }, function() return { n = 8 * math.random(5, 7) } end },
    max_cycles = 10000,
    run = function(gpu, case, code)
      local n, tiles = case.n, (case.n + 31) // 32
      local input = gpu:alloc("float", n * n, function() return math.random(99) end):named "matrix"
      local output = gpu:alloc("float", n * n, -1):named "out"
      gpu:launch(code.transpose, { grid = { tiles, tiles }, block = { 32, 8 } }, output, input, n)
    end,
    expect = function(r)
      return { out = function(i) return r.inputs.matrix[i % r.n * r.n + i // r.n] end }
    end,
    show = { "source", "banks" },
    more = { "counters" },
    text = "This transpose is right, but one of its two uses of `tile` queues at a single bank. Find it and cure it.",
    goal {
      text = "No bank conflicts",
      holds = function(r)
        -- Lanes that take turns have no conflicts either, but need as many passes.
        return r.all_shared_conflicts == 0 and r.all_shared_wavefronts <= 160 * r.blocks
      end,
      feedback = "It takes {all_shared_wavefronts} passes, and conflicts cause {all_shared_conflicts} of them.",
    },
    goal {
      text = "Rows are still read and written whole",
      holds = function(r) return r.all_global_sectors <= r.n * r.n / 3 end,
      feedback = "The lanes of a warp now scatter over global memory, which costs far more.",
    },
    hints = {
      "`x` differs from lane to lane. In which access is it the first index?",
      "Swapping the indices only moves the conflict to the other access. Change the length of a row.",
    },
    why = "With `tile[32][33]`, a column steps through all 32 banks, and a row still does. It costs 128 bytes.",
  },

  step {
    title = "On a real H100",
    figure = function()
      local real = recorded("counters", { program = "shared_stride" })
      local rows = { title = "Time against stride 1, measured on an H100", columns = { "stride", "time", "passes" } }
      for i, stride in ipairs { 1, 2, 4, 16, 32, 33 } do
        local count = measure { run = read_strided, knobs = { stride = stride } }.shared_load_wavefronts
        rows[i] = { stride, { real[i].cycles / real[1].cycles, "{value:1}×" }, { count, "{value|pass|passes}" } }
      end
      return bars(rows)
    end,
    text = [[
      - A word's bank is its index modulo 32, and a bank serves one word a pass.
      - Lanes of one warp queue for **different** words of a bank. One word is broadcast.
      - Keep strides odd: pad a tile's rows, or swizzle them.]],
  },
}
