local zoom = cuda [[
__global__ void zoom(cudaTextureObject_t image, float *out)
{
    int x = threadIdx.x, y = threadIdx.y;
    float u = (x + 0.5f) / 8, v = (y + 0.5f) / 2;
    out[y * 32 + x] = tex2D<float>(image, u, v);
}
]]

local sample = cuda [[
__global__ void sample(cudaTextureObject_t image, float *out, float x)
{
    out[0] = tex2D<float>(image, x, 0.5f);
}
]]

local beyond = cuda [[
__global__ void beyond(cudaTextureObject_t image, float *out)
{
    int texel = (int)threadIdx.x - 4;
    out[threadIdx.x] = tex2D<float>(image, (texel + 0.5f) / 4, 0.5f);
}
]]

local patch = cuda [[
__global__ void patch(cudaTextureObject_t image, float *out)
{
    int x = threadIdx.x, y = threadIdx.y;
    float v = tex2D<float>(image, x + 0.5f, y + 0.5f);
    out[y * blockDim.x + x] = v;
}
]]

local probes = cuda [[
// Each warp adds up 8 strips of the image, lanes across or down.
__global__ void by_pointer(const float *image, float *out, int across, int down)
{
    float sum = 0;
    for (int k = 0; k < 8; k++) {
        int x = 32 * k + threadIdx.x * across, y = 32 * threadIdx.y + threadIdx.x * down;
        sum += image[y * 256 + x];
    }
    out[threadIdx.y * 32 + threadIdx.x] = sum;
}

__global__ void by_texture(cudaTextureObject_t image, float *out, int across, int down)
{
    float sum = 0;
    for (int k = 0; k < 8; k++) {
        int x = 32 * k + threadIdx.x * across, y = 32 * threadIdx.y + threadIdx.x * down;
        sum += tex2D<float>(image, x + 0.5f, y + 0.5f);
    }
    out[threadIdx.y * 32 + threadIdx.x] = sum;
}
]]

local HALVE = [[
// Shrinks an image of 2n by 2n texels to n by n: each pixel is the
// mean of four texels. The texture has linear filtering, and its
// coordinates count texels.
__global__ void halve(cudaTextureObject_t image, float *out, int n)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= n || y >= n)
        return;
%s
}
]]

local FOUR_FETCHES = [[
    float left = 2 * x + 0.5f, top = 2 * y + 0.5f;
    float sum = tex2D<float>(image, left, top);
    sum += tex2D<float>(image, left + 1, top);
    sum += tex2D<float>(image, left, top + 1);
    sum += tex2D<float>(image, left + 1, top + 1);
    out[y * n + x] = sum / 4;]]

local ONE_FETCH = "    out[y * n + x] = tex2D<float>(image, 2 * x + 1.0f, 2 * y + 1.0f);"

local ROW = { 10, 20, 60, 30 }
local SPOT = { 0, 3, 3, 0, 3, 9, 6, 0, 0, 6, 9, 3, 0, 0, 3, 9 }
local UNWRITTEN = -1
local SHADES = " .:-=+*#%@"
local SHAPES = { column = { 1, 32 }, row = { 32, 1 }, patch = { 8, 4 } }

local function row_texture(gpu, settings)
  settings.width, settings.height = #ROW, 1
  return gpu:alloc("float", ROW):texture(settings)
end

local function sample_at(gpu, knobs)
  gpu:launch(sample.sample, { block = 1 }, row_texture(gpu, { linear = true }), gpu:alloc("float", 1), knobs.x)
end

local function sampled(r)
  return { value = r.arrays.out[0] }
end

-- The four texels over a ruler of coordinates, with a pointer at the one that was read.
local function draw_ruler(canvas, r)
  local LEFT, WIDTH = 6, 16
  for i, texel in ipairs(ROW) do
    local left, role = LEFT + (i - 1) * WIDTH, "series_" .. i
    canvas:text(0, left + 5, format("texel {n}", { n = i - 1 }), "faint")
    canvas:text(1, left, "┌" .. string.rep("─", WIDTH - 2) .. "┐", role)
    canvas:text(2, left, string.format("│      %2d      │", texel), role)
    canvas:text(3, left, "└" .. string.rep("─", WIDTH - 2) .. "┘", role)
  end
  for half = 0, 2 * #ROW do
    canvas:text(4, LEFT + half * WIDTH // 2 - 1, string.format("%.1f", half / 2), "faint")
  end
  local column = LEFT + math.floor(r.x * WIDTH)
  canvas:text(5, column, "↑", "active")
  canvas:text(6, column - 3, format("x = {x:2}", { x = r.x }), "strong")
end

local function draw_zoom(canvas, _, now)
  canvas:text(0, 1, format "image", "strong")
  canvas:text(0, 14, format "out: denser marks are larger values", "strong")
  for i = 0, #SPOT - 1 do
    canvas:text(1 + i // 4 * 2, 1 + i % 4 * 3, tostring(SPOT[i + 1]), "text")
  end
  for i = 0, now.arrays.out.count - 1 do
    local shade = math.floor(now.arrays.out[i] + 0.5) + 1
    canvas:text(1 + i // 32, 14 + i % 32 * 2, string.rep(SHADES:sub(shade, shade), 2), "series_0")
  end
end

local function draw_edges(canvas, _, now)
  canvas:text(3, 0, format "texel", "faint")
  canvas:text(5, 0, format "value", "faint")
  canvas:text(1, 37, format "the image", "strong")
  canvas:text(2, 30, "┌" .. string.rep("─", 21) .. "┐", "strong")
  canvas:text(6, 30, "└" .. string.rep("─", 21) .. "┘", "strong")
  for i = 0, now.arrays.out.count - 1 do
    local value, role = now.arrays.out[i], "faint"
    for k, texel in ipairs(ROW) do
      role = texel == value and "series_" .. k or role
    end
    local column = 8 + 5 * i + 3 * (i // 4)
    canvas:text(3, column, string.format("%3d", i - 4), "faint")
    canvas:text(5, column, value == UNWRITTEN and "  ·" or string.format("%3.0f", value), role)
  end
end

-- The same 16 by 6 floats, each lettered with the sector that it is stored in.
local function draw_layouts(canvas)
  for side, sector in ipairs { { width = 8, height = 1 }, { width = 4, height = 2 } } do
    local left = 3 + (side - 1) * 40
    canvas:text(0, left, side == 1 and format "An ordinary array" or format "A CUDA array", "strong")
    for i = 0, 16 * 6 - 1 do
      local x, y = i % 16, i // 16
      local number = y // sector.height * (16 // sector.width) + x // sector.width
      canvas:text(2 + y, left + 2 * x, string.char(string.byte "A" + number), "series_" .. number % 7)
    end
  end
  canvas:text(9, 3, format "Each letter is a float. Floats with the same letter share a 32-byte sector.", "faint")
end

local function probe(kernel)
  return function(gpu, knobs)
    local image, down = gpu:alloc("float", 256 * 128), knobs.lanes == "down" and 1 or 0
    local source = kernel == "by_texture" and image:texture { width = 256, height = 128 } or image
    gpu:launch(probes[kernel], { block = { 32, 4 } }, source, gpu:alloc("float", 128), 1 - down, down)
  end
end

return lesson {
  title = "Texture memory",
  summary = "A load that blends its neighbours, minds the edges and thinks in two dimensions.",
  needs = { "memory-hierarchy", "coalescing" },

  predict {
    title = "Element two and a quarter",
    run = sample_at,
    knobs = { x = 2.25 },
    values = sampled,
    draw = draw_ruler,
    show = { "source" },
    more = { "memory" },
    ask = [[A **texture** is an image that the GPU's graphics hardware reads, here with its filter
      on. Its pixels are **texels**. What does a read at {x:2} give?]],
    choices = { "60, the texel at that place", "Something between 20 and 60", "An error: an index must be whole" },
    answer = 2,
    why = [[It gives **{value}**, which is nowhere in memory. The **texture unit** read the two nearest texels
      and blended them, all in one instruction. A texture is not a separate memory: it is another
      **way of reading** DRAM.]],
    notes = "The name misleads: there is no texture chip. The data is in DRAM, and today passes through L1.",
    claim("the read lies between two texels", function(r) return r.value > 20 and r.value < 60 end),
  },

  predict {
    title = "Mind the half",
    run = sample_at,
    knobs = { x = { 1, 1.5, 1.75 } },
    values = sampled,
    draw = draw_ruler,
    show = { "source" },
    more = { "memory" },
    ask = [[This is **linear filtering**. A texel's value sits at its **centre**, and between two
      centres the unit draws a straight line. What does it give at {x:2}?]],
    answer = "value",
    why = function(r)
      return ({
        [1] = [[{value}, although texel 1 holds 20. Coordinate 1 is the border between texels 0 and
          1, so it gets half of each. Forget that, and your image blurs and shifts. Press **k**.]],
        [1.5] = "{value}, unblended. To read texel `i` as it is, ask for **`i + 0.5`**. Press **k** to move on.",
        [1.75] = [[{value}: a quarter of the way from 20 to 60. The unit has only **256 steps**
          between two centres. That is plenty for pictures, but may be too coarse for science.]],
      })[r.x]
    end,
    claim("values sit at the centres", function(r) return r.value == ({ [1] = 15, [1.5] = 20, [1.75] = 30 })[r.x] end),
  },

  step {
    title = "Zoom for nothing",
    run = function(gpu, knobs)
      local image = gpu:alloc("float", SPOT):texture { width = 4, height = 4, linear = knobs.filter == "linear" }
      gpu:launch(zoom.zoom, { block = { 32, 8 } }, image, gpu:alloc("float", 32 * 8))
    end,
    knobs = { filter = { "point", "linear" } },
    draw = draw_zoom,
    show = { "source" },
    more = { "memory" },
    text = function(r)
      if r.filter == "point" then
        return [[Each of 256 threads reads once, to enlarge a tiny image. **Point filtering** gives
          the one texel that the coordinates fall in, so the picture is made of slabs. It takes
          {instructions} warp instructions. Press **k** to filter linearly.]]
      end
      return [[Each read now blends the **four** nearest texels, across and down. The kernel is the
        same, and still takes {instructions} warp instructions: filtering is a setting of the
        texture, and the unit does the sums.]]
    end,
    claim("each warp fetches once with either filter", function(r) return r.texture_requests == r.warps end),
  },

  step {
    title = "Over the edge",
    run = function(gpu, knobs)
      local image = row_texture(gpu, { normalised = true, edges = knobs.edges })
      gpu:launch(beyond.beyond, { block = 12 }, image, gpu:alloc("float", 12, UNWRITTEN))
    end,
    knobs = { edges = { "clamp", "border", "wrap", "mirror" } },
    draw = draw_edges,
    show = { "source" },
    more = { "arrays" },
    text = function(r)
      return ({
        clamp = [[Eight of these 12 threads read outside the image. With a pointer that is a bug,
          but a texture has an **address mode** for it. **Clamp** repeats the nearest edge, so a
          blur needs no `if` at the borders. Press **k** for the others.]],
        border = "**Border** surrounds the image with one value, 0 unless you choose another.",
        wrap = [[**Wrap** repeats the image like floor tiles. It needs **normalised coordinates**,
          which run from 0 to 1 whatever the size. That is why the kernel divides by 4.]],
        mirror = [[**Mirror** flips every other copy, so that there is no jump where two meet. It
          needs normalised coordinates too.]],
      })[r.edges]
    end,
    claim("each mode has its own value for texel -2", function(r)
      return r.arrays.out[2] == ({ clamp = ROW[1], border = 0, wrap = ROW[3], mirror = ROW[2] })[r.edges]
    end),
  },

  step {
    title = "Near in two directions",
    draw = draw_layouts,
    text = [[In an ordinary array, the pixel below is a whole row away. A texture usually lives in
      a **CUDA array**, which stores small tiles, so that pixels that are close in the image are
      close in memory: **2D locality**. The real layout is opaque; this one is our model.]],
  },

  predict {
    title = "Down a column",
    run = function(gpu, knobs)
      local image = gpu:alloc("float", 32 * 32):texture { width = 32, height = 32 }
      gpu:launch(patch.patch, { block = SHAPES[knobs.shape] }, image, gpu:alloc("float", 32))
    end,
    knobs = { shape = { "column", "row", "patch" } },
    line = "float v =",
    lane = 9,
    show = { "source", "sectors" },
    more = { "matrix", "memory" },
    ask = function(r)
      return ({
        column = [[A sector holds 4 texels across and 2 down. One warp reads a **column** of 32
          texels, which through a pointer takes 32 sectors. How many does it take here?]],
        row = [[A sector holds 4 texels across and 2 down. One warp reads a **row** of 32 texels,
          which through a pointer takes 4 sectors. How many does it take here?]],
        patch = "A sector holds 4 texels across and 2 down. One warp reads a **patch** of 8 by 4. How many sectors?",
      })[r.shape]
    end,
    answer = "texture_sectors",
    unit = "{value|sector|sectors}",
    why = function(r)
      return ({
        column = "{texture_sectors}, since each sector serves two lanes. Press **k** to see what rows pay for that.",
        row = [[{texture_sectors}: half of each sector belongs to the row below. Tiles are a
          **compromise**, which helps columns at the cost of rows. Press **k** for a patch.]],
        patch = [[{texture_sectors}, and nothing is wasted. Tiles suit warps whose lanes stay close
          together in both directions.]],
      })[r.shape]
    end,
    claim("tiles favour patches", function(r)
      return r.texture_sectors == ({ column = 16, row = 8, patch = 4 })[r.shape]
    end),
  },

  compare {
    title = "Is it faster?",
    knobs = { lanes = { "down", "across" } },
    a = { label = "pointer", run = probe "by_pointer" },
    b = { label = "texture", run = probe "by_texture" },
    optimise = true,
    show = { "sectors" },
    more = { "memory", "progress" },
    text = [[Four warps read strips scattered over a large image, and never come back to one. The
      lanes of each run **{lanes}**. A reads an ordinary array, and B a texture.]],
    after = function(r)
      if r.lanes == "down" then
        return [[The texture is **{speedup}× faster**, because it moves half the sectors. Press **k** to
          turn the strips.]]
      end
      return [[Now the pointer wins, in {a.cycles} cycles against {b.cycles}. Today both go through
        the same L1, so a texture is no cure-all: it cannot beat a load that already coalesces.]]
    end,
    claim("the texture wins down and loses across", function(r)
      return r.lanes == "down" and r.speedup > 1.3 or r.lanes == "across" and r.speedup < 0.9
    end),
  },

  challenge {
    title = "Challenge: four for one",
    starter = cuda(HALVE:format(FOUR_FETCHES)),
    solution = cuda(HALVE:format(ONE_FETCH)),
    cases = { { n = 4 }, { n = 8 }, function() return { n = math.random(9, 15) } end },
    run = function(gpu, case, code)
      local side = 2 * case.n
      local image = gpu:alloc("float", side * side, function() return 4 * math.random(24) end):named "image"
      local shape = { grid = { (case.n + 7) // 8, (case.n + 3) // 4 }, block = { 8, 4 } }
      local texture = image:texture { width = side, height = side, linear = true }
      gpu:launch(code.halve, shape, texture, gpu:alloc("float", case.n * case.n, -1):named "out", case.n)
    end,
    expect = function(r)
      local image, side = r.inputs.image, 2 * r.n
      return {
        out = function(i)
          local corner = i // r.n * 2 * side + i % r.n * 2
          return (image[corner] + image[corner + 1] + image[corner + side] + image[corner + side + 1]) / 4
        end,
      }
    end,
    show = { "source" },
    more = { "matrix", "counters" },
    text = "This kernel fetches four texels and averages them by hand. Have the texture unit do it in one fetch.",
    goal {
      text = "One fetch for each warp",
      holds = function(r) return r.texture_requests <= r.warps end,
      feedback = "There are {texture_requests} fetches for {warps|warp|warps}.",
    },
    hints = {
      "A read halfway between two centres gives half of each texel. Where does it give a quarter of four?",
      "Texels `2 * x` and `2 * x + 1` have their centres at `2 * x + 0.5` and `2 * x + 1.5`.",
    },
    why = [[The corner where four texels meet is equally far from all their centres, so the filter
      gives each a quarter. The half-texel trap has become a tool.]],
  },

  step {
    title = "On a real H100",
    figure = function()
      local real = recorded("mechanisms", { program = "texture_rates", kernel = "sweep" })
      local rows = { title = "Time of cached texture reads, measured on an H100", columns = { "lanes", "time" } }
      for i, lanes in ipairs { "along a row", "down a column", "down, 8 rows apart" } do
        rows[i] = { lanes, { real[i].cycles / real[1].cycles, "{value:2}×" } }
      end
      return bars(rows)
    end,
    text = [[
      - A texture reads DRAM through a unit that filters and handles edges.
      - Texel `i` has its centre at `i + 0.5`.
      - Once cached, a column costs what a row does, if the lanes stay close.
      - For coalesced reads that need no filter, use a pointer.]],
  },
}
