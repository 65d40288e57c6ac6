local direct = cuda [[
__global__ void copy(const float *__restrict__ in, float *__restrict__ out, int n)
{
    int x = blockIdx.x * 32 + threadIdx.x;
    int y = blockIdx.y * 32 + threadIdx.y;
    for (int j = 0; j < 32; j += 8)
        out[(y + j) * n + x] = in[(y + j) * n + x];
}

__global__ void transpose(const float *__restrict__ in, float *__restrict__ out, int n)
{
    int x = blockIdx.x * 32 + threadIdx.x;
    int y = blockIdx.y * 32 + threadIdx.y;
    for (int j = 0; j < 32; j += 8)
        out[x * n + y + j] = in[(y + j) * n + x];
}
]]

local tiled = cuda [[
__global__ void transpose(float *in, float *out, int n)
{
    __shared__ float tile[32][WIDTH];
    int x = threadIdx.x, left = blockIdx.x * 32;
    int y = threadIdx.y, top = blockIdx.y * 32;
    for (int j = 0; j < 32; j += 8)
        tile[y + j][x] = in[(top + y + j) * n + left + x];
    __syncthreads();
    for (int j = 0; j < 32; j += 8)
        out[(left + y + j) * n + top + x] = tile[x][y + j];
}
]]

local ONE_BLOCK = {
  rows = cuda [[
__global__ void transpose(float *in, float *out, int n)
{
    int x = threadIdx.x, y = threadIdx.y;
    out[x * n + y] = in[y * n + x];
}
]],
  columns = cuda [[
__global__ void transpose(float *in, float *out, int n)
{
    int x = threadIdx.x, y = threadIdx.y;
    out[y * n + x] = in[x * n + y];
}
]],
}

local small = cuda [[
__global__ void naive(float *in, float *out)
{
    int x = threadIdx.x;
    for (int y = 0; y < 8; y++)
        out[x * 8 + y] = in[y * 8 + x];
}

__global__ void corner(float *in, float *out)
{
    __shared__ float tile[8][8];
    int x = threadIdx.x;
    for (int y = 0; y < 8; y++)
        tile[y][x] = in[y * 8 + x];
    __syncthreads();
    for (int y = 0; y < 8; y++)
        out[y * 8 + x] = tile[x][y];
}

__global__ void quarters(float *in, float *out)
{
    __shared__ float tile[4][4];
    int x = threadIdx.x;
    int left = blockIdx.x * 4, top = blockIdx.y * 4;
    for (int y = 0; y < 4; y++)
        tile[y][x] = in[(top + y) * 8 + left + x];
    __syncthreads();
    for (int y = 0; y < 4; y++)
        out[(left + y) * 8 + top + x] = tile[x][y];
}
]]

local ROTATE = [[
// Turns a picture of h rows and w columns a quarter turn clockwise,
// so that it has w rows and h columns. Each block of 32 by 8 threads
// moves one 32 by 32 tile of `in`.
__global__ void rotate(const float *in, float *out, int h, int w)
{
    int x = threadIdx.x, left = blockIdx.x * 32, top = blockIdx.y * 32;
%s}
]]

local ROTATE_DIRECTLY = [[
    for (int y = threadIdx.y; y < 32; y += 8) {
        int row = top + y, column = left + x;
        if (row < h && column < w)
            out[column * h + h - 1 - row] = in[row * w + column];
    }
]]

local ROTATE_IN_A_TILE = [[
    __shared__ float tile[32][33];
    for (int y = threadIdx.y; y < 32; y += 8) {
        int row = top + y, column = left + x;
        if (row < h && column < w)
            tile[y][x] = in[row * w + column];
    }
    __syncthreads();
    for (int y = threadIdx.y; y < 32; y += 8) {
        int row = top + x, column = left + y;
        if (row < h && column < w)
            out[column * h + h - 1 - row] = tile[x][y];
    }
]]

local KERNELS = {
  copy = direct.copy,
  naive = direct.transpose,
  tiled = tiled:with { WIDTH = 32 }.transpose,
  padded = tiled:with { WIDTH = 33 }.transpose,
}

local ONE_SM = { base = "h100", name = "h100", note = "one SM", sms = 1 }
local EIGHT_LANES = { base = "classroom", warp_size = 8 }

local function full_size(gpu, knobs)
  local n = 128
  local shape = { grid = { n // 32, n // 32 }, block = { 32, 8 } }
  gpu:launch(KERNELS[knobs.version], shape, gpu:alloc("float", n * n), gpu:alloc("float", n * n), n)
end

local function racer(version)
  return { label = version, run = full_size, knobs = { version = version }, machine = ONE_SM, optimise = true }
end

local function cycles_of(version)
  return measure { run = full_size, knobs = { version = version }, machine = ONE_SM, optimise = true }.cycles
end

-- An 8 by 8 matrix whose elements are numbered by row and column, from 11 to 88.
local function in_miniature(kernel, side)
  return function(gpu)
    local input = gpu:alloc("float", 64, function(i) return 10 * (i // 8 + 1) + i % 8 + 1 end)
    gpu:launch(kernel, { grid = { 8 // side, 8 // side }, block = side }, input, gpu:alloc("float", 64))
  end
end

local function is_transposed(r)
  for i = 0, 63 do
    if r.arrays.out[i] ~= r.inputs["in"][i % 8 * 8 + i // 8] then return false end
  end
  return true
end

return lesson {
  title = "Transposing a matrix",
  summary = "From many times slower than a copy to nearly as fast, in two changes.",
  needs = { "barriers", "coalescing", "bank-conflicts" },

  compare {
    title = "The same bytes, moved twice",
    a = racer "naive",
    b = racer "copy",
    show = { "progress" },
    more = { "matrix", "source" },
    ask = [[A **transposes** a matrix: it turns rows into columns. B only copies it. Both read and
      write each element once. Which wins?]],
    choices = { "The copy, several times over", "The copy, by a few percent", "A tie" },
    answer = 1,
    why = [[The copy is **{speedup}× faster**, with the same number of loads and stores. A transpose
      has no more to move than a copy, so the copy's time is our target.]],
    claim("the copy is several times faster", function(r) return r.speedup > 2.5 end),
    claim("both make the same requests", function(r)
      return r.a.global_load_requests == r.b.global_load_requests
        and r.a.global_store_requests == r.b.global_store_requests
    end),
  },

  step {
    title = "Rows in, columns out",
    machine = EIGHT_LANES,
    run = in_miniature(small.naive, 8),
    show = { "source", "matrix" },
    main = "matrix",
    more = { "sectors" },
    text = [[Here is the naive transpose in miniature: an 8 by 8 matrix, and one warp of just 8
      lanes. The lanes share `y` and differ in `x`. Watch the shape of each access.]],
    pause {
      at = "global_load",
      text = "The warp reads a **row**. C stores a matrix row after row, so these are neighbours in memory.",
    },
    pause {
      at = "global_store",
      text = "It writes them down a **column**. They look like neighbours, but in memory they are a whole row apart.",
    },
    after = [[The result is right, but the loads touched {global_load_sectors} sectors and the
      stores **{global_store_sectors}**: one for every single element.]],
    claim("the result is the transpose", is_transposed),
    claim("each stored element has its own sector", function(r) return r.global_store_sectors == 64 end),
  },

  predict {
    title = "Swap the indices?",
    run = function(gpu, knobs)
      local input, output = gpu:alloc("float", 1024), gpu:alloc("float", 1024)
      gpu:launch(ONE_BLOCK[knobs.reading].transpose, { block = 32 }, input, output, 32)
    end,
    knobs = { reading = { "columns", "rows" } },
    values = function(r) return { sectors = r.global_load_sectors + r.global_store_sectors } end,
    show = { "source", "sectors" },
    more = { "matrix", "counters" },
    ask = [[Back to 32 lanes. A warp can read a row and write a column, or read a column and write a
      row. How many sectors do this warp's load and store touch together?]],
    answer = "sectors",
    unit = "{value|sector|sectors}",
    why = [[{global_load_sectors} to load and {global_store_sectors} to store, where a copy needs 4
      and 4. Press **k** for the other way round: the waste only changes sides. As long as each thread stores
      what it loaded, one of the two accesses **must** be scattered.]],
    claim("either way costs 36 sectors", function(r) return r.sectors == 36 end),
  },

  step {
    title = "Turn the corner on chip",
    machine = EIGHT_LANES,
    run = in_miniature(small.corner, 8),
    show = { "source", "matrix" },
    main = "matrix",
    more = { "sectors" },
    text = [[So let a thread store what **another** thread loaded. They hand the values over in a
      **tile**: a piece of the matrix kept in shared memory, which has no sectors.]],
    pause {
      at = "shared_store",
      nth = 3,
      plus = 1,
      text = "The warp reads a row of `in`, and puts it in the same row of the tile.",
    },
    pause {
      at = "shared_load",
      text = "After the barrier, it reads a **column** of the tile. One lane loaded all of these; now each takes one.",
    },
    pause {
      at = "global_store",
      text = "It writes those values as a **row** of `out`. Global memory sees only rows.",
    },
    after = [[The loads touched {global_load_sectors} sectors and the stores
      **{global_store_sectors}**, just like a copy. The column is still there, but it has moved into
      shared memory.]],
    claim("the result is the transpose", is_transposed),
    claim("no sector is wasted", function(r)
      return r.global_load_sectors == 8 and r.global_store_sectors == 8
    end),
  },

  predict {
    title = "A matrix of tiles",
    machine = { base = "classroom", sms = 1, max_blocks_per_sm = 1 },
    run = in_miniature(small.quarters, 4),
    show = { "matrix" },
    more = { "source" },
    ask = [[A large matrix does not fit in shared memory, so each block takes one tile. Here four
      blocks run in turn. Where must the **top right** tile of `in` go?]],
    choices = { "Top right, transposed", "Bottom left, transposed", "Bottom left, as it is" },
    answer = 2,
    pause {
      at = "global_store",
      nth = 6,
      text = "The second block has read the top right quarter, and is writing the bottom left one, row by row.",
    },
    why = [[There are **two swaps**. The block swaps its `left` and `top` to find the tile's new
      place, and each thread swaps `x` and `y` inside the tile. In global memory, `x` always runs
      along a row.]],
    claim("the result is the transpose", is_transposed),
  },

  compare {
    title = "More work, less time",
    a = racer "naive",
    b = racer "tiled",
    show = { "counters" },
    more = { "progress", "source" },
    text = [[At full size, a tile is 32 by 32 and each thread moves four elements. The tiled kernel
      adds a store, a barrier and a load to every element's journey. Watch the sectors stored.]],
    after = [[B issues more instructions, and is still **{speedup}× faster**: it stores
      {b.global_store_sectors} sectors instead of {a.global_store_sectors}. But another of its
      counters is now far from its ideal. Can you see which, and why?]],
    claim("the tile pays for its instructions", function(r)
      return r.speedup > 1.15 and r.b.instructions > r.a.instructions
    end),
    claim("the tile has conflicts", function(r) return r.b.shared_bank_conflicts > 0 end),
  },

  compare {
    title = "The column strikes again",
    a = racer "tiled",
    b = racer "padded",
    values = function(r) return { behind = r.b.cycles / cycles_of "copy" } end,
    line = "= tile[x]",
    show = { "banks" },
    more = { "progress", "source" },
    text = [[Shared memory has no sectors, but it has banks, and a column of `tile[32][32]` lies in
      just one. B pads it to `tile[32][33]`. Will that spoil the tidy rows in global memory?]],
    after = [[No: only shared addresses changed, and both store {b.global_store_sectors} sectors.
      Padding gains another **{speedup}×**. The transpose now takes {behind:2} times as long as the
      copy, so there is little left to win.]],
    claim("padding pays, and leaves the sectors alone", function(r)
      return r.speedup > 1.5 and r.a.global_store_sectors == r.b.global_store_sectors
    end),
    claim("it is close to the copy", function(r) return r.behind < 1.5 end),
  },

  challenge {
    title = "Challenge: rotate a photograph",
    starter = cuda(ROTATE:format(ROTATE_DIRECTLY)),
    solution = cuda(ROTATE:format(ROTATE_IN_A_TILE)),
    cases = {
      { h = 32, w = 32 },
      { h = 40, w = 24 },
      function() return { h = math.random(19, 23), w = math.random(43, 47) } end,
    },
    max_cycles = 8000,
    run = function(gpu, case, code)
      local h, w = case.h, case.w
      local picture = gpu:alloc("float", h * w, function() return math.random(99) end):named "picture"
      local shape = { grid = { (w + 31) // 32, (h + 31) // 32 }, block = { 32, 8 } }
      gpu:launch(code.rotate, shape, picture, gpu:alloc("float", h * w, -1):named "out", h, w)
    end,
    expect = function(r)
      return { out = function(i) return r.inputs.picture[(r.h - 1 - i % r.h) * r.w + i // r.h] end }
    end,
    show = { "source", "sectors" },
    more = { "matrix", "counters" },
    text = [[A quarter turn also makes rows into columns. This kernel gets it right, the naive way.
      Send the picture through a tile. The picture need not be square, nor a whole number of tiles.]],
    goal {
      text = "Loads and stores both run along rows",
      holds = function(r)
        -- The ideal is a sector for 4 pixels. Rows that begin within a sector need more.
        return r.all_global_sectors <= r.h * r.w / (r.h % 8 + r.w % 8 == 0 and 3 or 2)
      end,
      feedback = [[Loads touch {global_load_sectors} sectors, stores {global_store_sectors} and atomics
        {global_atomic_sectors}.]],
    },
    goal {
      text = "No bank conflicts",
      holds = function(r)
        -- Lanes that take turns have no conflicts either, but need as many passes.
        return r.all_shared_conflicts == 0 and r.all_shared_wavefronts <= 160 * r.blocks
      end,
      feedback = "It takes {all_shared_wavefronts} passes, and conflicts cause {all_shared_conflicts} of them.",
    },
    hints = {
      "Make two loops with a barrier between them. The first fills `tile[y][x]` from `in`.",
      "In `out`, neighbours differ in `row`. So in the second loop let `row` be `top + x`, and `column` be `left + y`.",
      "That element is in `tile[x][y]`. Test the bounds again with the new `row` and `column`, and pad the tile.",
    },
    why = [[The second loop gives `x` to the row, so a warp writes neighbours in `out`. It writes
      them from right to left, which costs nothing: they are the same sectors in any order.]],
  },

  step {
    title = "On a real H100",
    figure = function()
      local real = recorded("counters", { program = "transpose" })
      local rows = {
        title = "2048 by 2048 floats, measured on an H100",
        columns = { "version", "time", "measured", "our one SM" },
      }
      local first
      for i, version in ipairs { "naive", "tiled", "padded" } do
        local ours = cycles_of(version)
        first = first or ours
        rows[i] = {
          version,
          { real[i].nanoseconds / 1000, "{value:time}" },
          { real[1].nanoseconds / real[i].nanoseconds, "{value:1}× as fast" },
          { first / ours, "{value:1}× as fast" },
        }
      end
      return bars(rows)
    end,
    claim("the real card punishes the naive version more", function()
      local real = recorded("counters", { program = "transpose" })
      return real[1].nanoseconds / real[2].nanoseconds > cycles_of "naive" / cycles_of "tiled"
    end),
    text = [[
      - Time a plain copy first: it tells you when to stop.
      - A tile lets threads trade values, so that loads and stores both use rows.
      - Curing one bottleneck uncovers the next. Both classic steps still pay.
      - The real card punishes scattered stores even more than our single SM.]],
  },
}
