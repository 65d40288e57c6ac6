local NAIVE = [[
__global__ void naive(float *a, float *b, float *c)
{
    int row = blockIdx.%s * T + threadIdx.%s;
    int col = blockIdx.%s * T + threadIdx.%s;
    float sum = 0;
    for (int k = 0; k < N; k++)
        sum += a[row * N + k] * b[k * N + col];
    c[row * N + col] = sum;
}
]]

local along = cuda(NAIVE:format("y", "y", "x", "x"))
local down = cuda(NAIVE:format("x", "x", "y", "y"))

local tiled = cuda [[
__global__ void tiled(float *a, float *b, float *c)
{
    __shared__ float ta[T][T], tb[T][T];
    int x = threadIdx.x, col = blockIdx.x * T + x;
    int y = threadIdx.y, row = blockIdx.y * T + y;
    float sum = 0;
    for (int base = 0; base < N; base += T) {
        ta[y][x] = a[row * N + base + x];
        tb[y][x] = b[(base + y) * N + col];
        __syncthreads();
        for (int k = 0; k < T; k++)
            sum += ta[y][k] * tb[k][x];
        __syncthreads();
    }
    c[row * N + col] = sum;
}
]]

local strips = cuda [[
__global__ void strips(float *a, float *b, float *c)
{
    __shared__ float ta[32][32], tb[32][32];
    int x = threadIdx.x, col = blockIdx.x * 32 + x;
    int y = threadIdx.y * R, row = blockIdx.y * 32 + y;
    float sum[R] = {};
    for (int base = 0; base < N; base += 32) {
        for (int i = 0; i < R; i++) {
            ta[y + i][x] = a[(row + i) * N + base + x];
            tb[y + i][x] = b[(base + y + i) * N + col];
        }
        __syncthreads();
        for (int k = 0; k < 32; k++) {
            float kept = tb[k][x];
            for (int i = 0; i < R; i++)
                sum[i] += ta[y + i][k] * kept;
        }
        __syncthreads();
    }
    for (int i = 0; i < R; i++)
        c[(row + i) * N + col] = sum[i];
}
]]
local ANY_SIZE = [[
// c = a * b for n by n matrices.
// Each block of 8 by 8 threads computes one 8 by 8 tile of c.
__global__ void product(const float *a, const float *b, float *c, int n)
{
    __shared__ float ta[8][8], tb[8][8];
    int x = threadIdx.x, col = blockIdx.x * 8 + x;
    int y = threadIdx.y, row = blockIdx.y * 8 + y;
    float sum = 0;
    for (int base = 0; base < n; base += 8) {
%s
    }
%s
}
]]

local HASTY = ANY_SIZE:format([[
        ta[y][x] = a[row * n + base + x];
        tb[y][x] = b[(base + y) * n + col];
        __syncthreads();
        for (int k = 0; k < 8; k++)
            sum += ta[y][k] * tb[k][x];]], [[
    c[row * n + col] = sum;]])

local CAREFUL = ANY_SIZE:format([[
        ta[y][x] = row < n && base + x < n ? a[row * n + base + x] : 0;
        tb[y][x] = base + y < n && col < n ? b[(base + y) * n + col] : 0;
        __syncthreads();
        for (int k = 0; k < 8; k++)
            sum += ta[y][k] * tb[k][x];
        __syncthreads();]], [[
    if (row < n && col < n)
        c[row * n + col] = sum;]])

local ONE_SM = { base = "h100", name = "h100", note = "one SM", sms = 1 }
local IN_TURN = { base = "classroom", sms = 1, max_blocks_per_sm = 1 }

local function launch(gpu, kernel, n, shape)
  local a = gpu:alloc("float", n * n, function(i) return 1 + i * i // 5 % 3 end)
  local b = gpu:alloc("float", n * n, function(i) return 1 + i * i % 7 % 3 end)
  gpu:launch(kernel, shape, a, b, gpu:alloc("float", n * n))
end

-- One block of a product of 128 by 128 matrices: all that one SM of a large GPU would get.
local function racer(label, code, name, rows)
  local kernel = code:with { N = 128, T = 32, R = rows or 1 }[name]
  return {
    label = label,
    machine = ONE_SM,
    optimise = true,
    run = function(gpu)
      local size = 128 * 128
      local a, b, c = gpu:alloc("float", size), gpu:alloc("float", size), gpu:alloc("float", size)
      gpu:launch(kernel, { block = { 32, 32 // (rows or 1) } }, a, b, c)
    end,
  }
end

local function whole_product(gpu, code, name, n, tile)
  launch(gpu, code:with { N = n, T = tile }[name], n, { grid = { n // tile, n // tile }, block = { tile, tile } })
end

local function product_at(r, n, i)
  local sum = 0
  for k = 0, n - 1 do
    sum = sum + r.inputs.a[i // n * n + k] * r.inputs.b[k * n + i % n]
  end
  return sum
end

local function is_product(r, n)
  for i = 0, n * n - 1 do
    if r.arrays.c[i] ~= product_at(r, n, i) then return false end
  end
  return true
end

return lesson {
  title = "Multiplying matrices",
  summary = "Use each loaded value many times, and learn which tricks the caches have made small.",
  needs = { "memory-hierarchy", "transpose" },

  compare {
    title = "Two letters",
    a = racer("row from x", down, "naive"),
    b = racer("row from y", along, "naive"),
    show = { "progress" },
    more = { "source", "counters" },
    ask = [[Each thread computes one element of a matrix product. A takes its row from
      `threadIdx.x`, and B from `threadIdx.y`. Does it matter?]],
    choices = { "No", "A little", "Several times over" },
    answer = 3,
    why = [[B is **{speedup}× faster**, with the same arithmetic and the same result. No other
      change in this lesson will gain as much. First, let us see what the kernel does.]],
    claim("the order of lanes matters several times over", function(r) return r.speedup > 5 end),
  },

  step {
    title = "One thread, one element",
    run = function(gpu) launch(gpu, along:with { N = 6, T = 6 }.naive, 6, { block = 1 }) end,
    line = "sum +=",
    show = { "source", "matrix" },
    main = "matrix",
    more = { "variables" },
    text = [[In the **product** `c` of `a` and `b`, each element combines one row of `a` with one
      column of `b`. Here a single thread computes the top left one.]],
    pause {
      at = "global_load",
      nth = 6,
      text = "It walks along the row and down the column, multiplies each pair, and adds the result to `sum`.",
    },
    after = [[The element is {arrays.c.0}. It took {global_load_requests} loads: **two loads for
      each multiply-add**. A GPU can multiply much faster than it can load, so loads will set the
      pace.]],
    claim("the element is right", function(r) return r.arrays.c[0] == product_at(r, 6, 0) end),
    claim("two loads a term", function(r) return r.global_load_requests == 12 end),
  },

  step {
    title = "One warp, a row or a column",
    machine = { base = "classroom", warp_size = 8 },
    run = function(gpu, knobs)
      local code = knobs.lanes == "down" and down or along
      launch(gpu, code:with { N = 8, T = 8 }.naive, 8, { block = 8 })
    end,
    knobs = { lanes = { "down", "along" } },
    values = function(r) return { sectors = r.global_load_sectors // 8 } end,
    line = "sum +=",
    show = { "source", "matrix" },
    main = "matrix",
    more = { "sectors" },
    text = function(r)
      if r.lanes == "down" then
        return [[Now a whole warp, of 8 lanes to fit the screen. As in A, each lane has its own
          **row**: the warp runs down `c`.]]
      end
      return "As in B, the lanes share a row and each has its own **column**: the warp runs along `c`."
    end,
    pause {
      at = "global_load",
      nth = 6,
      text = function(r)
        if r.lanes == "down" then
          return "All lanes share one element of `b`, but they read a **column** of `a`: a sector for every lane."
        end
        return "All lanes share one element of `a`, and they read a **row** of `b`: neighbours in memory."
      end,
    },
    after = [[Each turn of the loop loads **{sectors} sectors**. Press **k** to turn the warp. With 32
      lanes it is 33 sectors against 5, which explains the race. Always give `x` to the index that
      runs along memory.]],
    claim("a column costs a sector a lane", function(r) return r.sectors == (r.lanes == "down" and 9 or 2) end),
  },

  predict {
    title = "Loaded again and again",
    run = function(gpu) whole_product(gpu, along, "naive", 8, 8) end,
    values = function(r) return { times = r.global_load_requests * 32 // 128 } end,
    optimise = true,
    show = { "matrix" },
    more = { "source", "counters" },
    ask = [[64 threads compute all of this 8 by 8 product. How many of them load the top left
      element of `a`?]],
    answer = "times",
    unit = "{value|thread|threads}",
    why = [[{times}: one for each element in the top row of `c`. In an n by n product, **every input
      is used n times**, and the naive kernel loads it anew each time. Threads could share those
      loads.]],
    claim("each input is loaded n times", function(r) return r.times == 8 and is_product(r, 8) end),
  },

  step {
    title = "Load a tile, use it together",
    machine = IN_TURN,
    run = function(gpu) whole_product(gpu, tiled, "tiled", 4, 2) end,
    show = { "source", "matrix" },
    main = "matrix",
    more = { "variables" },
    text = [[A block of 2 by 2 threads computes a 2 by 2 tile of `c`. It needs two rows of `a` and
      two columns of `b`, and fetches them a tile at a time into `ta` and `tb`, in shared memory.]],
    pause {
      at = "shared_store",
      nth = 2,
      plus = 1,
      text = "Each thread has loaded **one** element of `a` and one of `b`. A barrier waits until both tiles are full.",
    },
    pause {
      at = "shared_load",
      nth = 2,
      text = "Four threads read, but only two cells of each tile light up: every value serves **two** threads.",
    },
    pause {
      at = "shared_store",
      nth = 4,
      plus = 1,
      text = [[The tiles have moved right in `a` and down in `b`. The second barrier made sure that
        everyone had finished with the old ones first.]],
    },
    after = "Four blocks have each filled a tile of `c`. Every input was loaded twice instead of four times.",
    claim("the product is right", function(r) return is_product(r, 4) end),
    claim("every input is loaded twice", function(r) return r.global_load_bytes == 2 * 32 * 4 end),
  },

  step {
    title = "How wide a tile?",
    run = function(gpu, knobs) whole_product(gpu, tiled, "tiled", 32, knobs.tile) end,
    knobs = { tile = { 8, 16, 32 } },
    values = function(r)
      local bytes = 2 * 32 * 32 * 4
      return { times = r.global_load_bytes // bytes, input_sectors = bytes // r.machine.sector_bytes }
    end,
    optimise = true,
    show = { "counters" },
    more = { "matrix", "source" },
    text = [[The matrices are now 32 by 32, so the naive kernel would load each input 32 times. How
      often will tiles of {tile} by {tile} load it? Guess, play, and press **k** for a wider tile.]],
    after = [[**{times|time|times}**: {global_load_sectors} sectors, for inputs that fill
      {input_sectors}. Tiling divides the global loads by the **width of the tile**, and no more, so
      a larger matrix is still loaded many times over. With a thread for each element, 32 is the
      limit, since a block holds 1024 threads.]],
    claim("loads fall by the tile's width", function(r) return r.times == 32 // r.tile end),
  },

  compare {
    title = "32 times fewer loads",
    a = racer("naive", along, "naive"),
    b = racer("tiled", tiled, "tiled"),
    show = { "counters" },
    more = { "progress", "source" },
    ask = "On one SM of an H100, B's 32 by 32 tiles cut the global loads to one in 32. How much faster is it?",
    choices = { "Less than twice", "About 8 times", "About 32 times" },
    answer = 1,
    why = [[Only **{speedup}×**. L1 was already answering {a.l1_hit_percent:0}% of A's loads, and on
      this GPU, L1 and shared memory are the same hardware. B still reads two values for each
      multiply-add. It has only changed where it asks for them.]],
    claim("32 times fewer loads", function(r)
      return r.a.global_load_requests == 32 * r.b.global_load_requests
    end),
    claim("the gain is modest", function(r) return r.speedup > 1.1 and r.speedup < 1.9 end),
    claim("L1 caught most", function(r) return r.a.l1_hit_percent > 85 end),
  },

  compare {
    title = "One level further: registers",
    a = racer("1 result a thread", tiled, "tiled"),
    b = racer("4 results a thread", strips, "strips", 4),
    values = function(r)
      return {
        before = r.a.shared_load_wavefronts + r.a.shared_store_wavefronts,
        after = r.b.shared_load_wavefronts + r.b.shared_store_wavefronts,
      }
    end,
    show = { "counters" },
    more = { "progress", "source" },
    text = [[Reading a register takes no load at all. So each thread of B computes **four** elements
      of a column of `c`: it reads `tb[k][x]` once, keeps it, and uses it four times. B has a
      quarter of the threads.]],
    after = [[Shared memory makes {after} passes instead of {before}, and B is **{speedup}×
      faster**. This is **register tiling**. Libraries such as cuBLAS take it much further, with
      dozens of results a thread, and add special matrix units.]],
    claim("register tiling pays", function(r) return r.speedup > 1.15 and r.after < 0.7 * r.before end),
  },

  challenge {
    title = "Challenge: tiles for any size",
    starter = cuda(HASTY),
    solution = cuda(CAREFUL),
    cases = { { n = 16 }, { n = 13 }, { n = 5 }, function() return { n = math.random(17, 20) } end },
    max_cycles = 12000,
    run = function(gpu, case, code)
      local n, tiles = case.n, (case.n + 7) // 8
      local function digit() return math.random(9) end
      local a, b = gpu:alloc("float", n * n, digit):named "a", gpu:alloc("float", n * n, digit):named "b"
      local c = gpu:alloc("float", n * n, -1):named "c"
      gpu:launch(code.product, { grid = { tiles, tiles }, block = { 8, 8 } }, a, b, c, n)
    end,
    expect = function(r) return { c = function(i) return product_at(r, r.n, i) end } end,
    show = { "source", "matrix" },
    more = { "counters" },
    text = [[This tiled product was written in haste. It has a race, and it assumes that `n` is a
      multiple of 8. Mend both, and keep the tiles.]],
    goal {
      text = "Each block loads an input only once",
      holds = function(r)
        -- A warp loads from `a` and `b` for each pair of tiles, and stores once.
        return r.all_global_requests <= r.warps * (2 * ((r.n + 7) // 8) + 1)
      end,
      feedback = "There are {all_global_requests} global accesses. The inner loop should read only `ta` and `tb`.",
    },
    hints = {
      "A fast warp may begin to load the next tiles while a slow one still reads these. What would stop it?",
      "A thread outside `c` must not return early: the others need it to load its cell of each tile.",
      "Where a tile hangs over the edge of `a` or `b`, fill it with 0, which adds nothing. Guard the store too.",
    },
    why = [[One barrier protects the reads, and the other the next writes. Zeros stand in for what
      lies beyond the edge, so every thread can run the same loop and reach every barrier.]],
  },

  step {
    title = "On a real H100",
    figure = function()
      local real = recorded("counters", { program = "matmul" })
      local rows = {
        title = "256 by 256 floats, measured on an H100",
        columns = { "version", "time", "measured", "our one SM" },
      }
      local first
      for i, version in ipairs {
        { real[2], racer("row from x", down, "naive") },
        { real[1], racer("row from y", along, "naive") },
        { real[3], racer("tiled", tiled, "tiled") },
      } do
        local row, ours = version[1], version[2]
        local cycles = measure { run = ours.run, machine = ONE_SM, optimise = true }.cycles
        first = first or cycles
        rows[i] = {
          ours.label,
          { row.cycles, "{value} cycles" },
          { real[2].cycles / row.cycles, "{value:1}× as fast" },
          { first / cycles, "{value:1}× as fast" },
        }
      end
      return bars(rows)
    end,
    text = [[
      - Coalesce first: it is the smallest change and the largest gain.
      - Tiles divide global loads by their width, but caches had caught most.
      - The further gains come from reusing values in registers.]],
  },
}
