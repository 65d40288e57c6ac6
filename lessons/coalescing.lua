local totals = cuda [[
__global__ void by_rows(float *sums, const float *matrix)
{
    int t = threadIdx.x;
    float sum = 0;
    for (int k = 0; k < N; k++)
        sum += matrix[t * N + k];
    sums[t] = sum;
}

__global__ void by_columns(float *sums, const float *matrix)
{
    int t = threadIdx.x;
    float sum = 0;
    for (int k = 0; k < N; k++)
        sum += matrix[k * N + t];
    sums[t] = sum;
}
]]

local strided = cuda [[
__global__ void read(float *out, const float *in, int stride)
{
    float x = in[threadIdx.x * stride];
    out[threadIdx.x] = x;
}
]]

local gather = cuda [=[
__device__ int place[32];
__global__ void gather(float *out, const float *in)
{
    int i = place[threadIdx.x];
    float x = in[i];
    out[threadIdx.x] = x;
}
]=]

local structs = cuda [[
struct Star { float x, y, z, mass, vx, vy, vz, age; };

__global__ void weigh(float *out, const Star *stars)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = 2 * stars[i].mass;
}
]]

local arrays = cuda [[
__global__ void weigh(float *out, const float *mass)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = 2 * mass[i];
}
]]

local wide = cuda [[
__global__ void read(float4 *out, const float4 *in)
{
    float4 v = in[threadIdx.x];
    out[threadIdx.x] = v;
}
]]

local BRIGHTEN = [[
// Brightens an n by n image that is stored row by row.
// Blocks are 16 by 16 threads.
__global__ void brighten(float *image, int n)
{
    int %s = blockIdx.x * blockDim.x + threadIdx.x;
    int %s = blockIdx.y * blockDim.y + threadIdx.y;
    if (row < n && column < n)
        image[row * n + column] += row + 1;
}
]]

local N = 128
local STARS = 2048

local function add_up(kernel)
  return function(gpu)
    gpu:launch(totals:with { N = N }[kernel], { block = N }, gpu:alloc("float", N), gpu:alloc("float", N * N, 1))
  end
end

local function counting(i)
  return 10 + i
end

local function read_strided(gpu, knobs)
  local input = gpu:alloc("float", 32 * knobs.stride, counting)
  gpu:launch(strided.read, { block = 32 }, gpu:alloc("float", 32), input, knobs.stride)
end

local PLACES = {
  shuffled = function(i) return (i * 13 + 5) % 32 end,
  shifted = function(i) return i + 1 end,
  scattered = function() return math.random(0, 511) end,
}

local function read_places(gpu, knobs)
  gpu:symbol(gather.place, "int", 32, PLACES[knobs.order])
  gpu:launch(gather.gather, { block = 32 }, gpu:alloc("float", 32), gpu:alloc("float", 512, counting))
end

local function weigh(code, floats_each)
  return function(gpu)
    local input = gpu:alloc("float", STARS * floats_each, 1)
    gpu:launch(code.weigh, { grid = STARS // 256, block = 256 }, gpu:alloc("float", STARS), input)
  end
end

-- Of the whole run, or of the counters of one line.
local function traffic(r, line)
  local counted = line or r
  local sectors = counted.global_load_sectors
  local fetched = sectors * r.machine.sector_bytes
  return { sectors = sectors, fetched = fetched, used_percent = 100 * counted.global_load_bytes / fetched }
end

return lesson {
  title = "Coalescing",
  summary = "Why the loop order that suits a CPU is the slow one on a GPU.",
  needs = { "threads" },

  compare {
    title = "Rows or columns",
    a = { label = "a row each", run = add_up "by_rows" },
    b = { label = "a column each", run = add_up "by_columns" },
    optimise = true,
    show = { "sectors" },
    more = { "progress", "source" },
    ask = [[Threads add up a matrix that is stored row by row. In A each walks along a row, through
      neighbouring addresses. In B each jumps down a column. Which is faster?]],
    choices = { "A, as on a CPU", "They tie", "B" },
    answer = 3,
    why = [[The jumping threads win, by **{speedup}×**. On a CPU this would be the classic mistake.
      A GPU cares little where one thread goes next. It cares where the 32 threads of a warp go
      **at the same moment**.]],
    notes = "Students who know about caches pick A, for a good reason. Ask them for it before the race.",
    claim("columns are at least twice as fast", function(r) return r.speedup > 2 end),
  },

  step {
    title = "Memory comes in sectors",
    run = read_strided,
    knobs = { stride = 1 },
    values = traffic,
    lane = 9,
    show = { "source", "sectors" },
    more = { "memory", "arrays" },
    text = [[Global memory never hands out a single float. Its smallest parcel is a **sector** of
      {machine.sector_bytes} bytes. Here the 32 lanes of one warp read 32 neighbouring floats.]],
    pause {
      at = "global_load",
      point = { sector = 0, label = "eight lanes, one sector" },
      text = [[The hardware looks at all 32 addresses together, and orders each sector only once.
        That is **coalescing**. Eight lanes share each of these {sectors} sectors.]],
    },
    after = [[{sectors} sectors brought {fetched} bytes, and the lanes used **{used_percent}%** of
      them. No load can do better.]],
    notes = [[Compare a sector to a CPU's cache line. The difference: here the neighbours are other lanes,
      at the same instant.]],
    claim("32 floats take 4 sectors", function(r) return r.sectors == 4 end),
  },

  step {
    title = "A sector's journey",
    run = read_strided,
    knobs = { stride = 1 },
    values = traffic,
    show = { "source", "memory" },
    more = { "sectors", "scheduler" },
    text = [[Why count sectors? Follow these {sectors}. Each is sought in the small L1 cache nearby,
      then in the larger L2, and at last in DRAM, the memory chips around the GPU.]],
    pause {
      at = "miss",
      plus = 4,
      text = [[L1 has never seen these sectors: a **miss**. The warp cannot store `x` yet, so it
        stalls. Press **w** to ask it why.]],
    },
    pause {
      at = "data_back",
      plus = -1,
      text = [[The data is nearly back, so the warp can soon go on. Each level passed on only so many
        sectors a cycle.]],
    },
    after = [[The trip took {machine.dram.latency} cycles on this scaled-down GPU, and takes about
      680 on an H100. Other warps can fill the wait. But nothing widens the road: **sectors per
      cycle** is the limit that most kernels hit.]],
    notes = "Press **w** at the first pause, and read out the chain of causes. Skip this step if time is short.",
  },

  predict {
    title = "Every other float",
    run = read_strided,
    knobs = { stride = { 2, 4, 8, 16 } },
    values = traffic,
    lane = 9,
    show = { "source", "sectors" },
    more = { "memory", "arrays" },
    ask = "The lanes still want 32 floats, but now {stride} apart. How many sectors does the load fetch?",
    answer = "sectors",
    unit = "{value|sector|sectors}",
    pause {
      at = "global_load",
      point = { sector = 7, label = "moves whole" },
      text = "The floats between the lanes' own are fetched too, and nobody wants them.",
    },
    why = function(r)
      if r.sectors == 32 then
        return [[{sectors} sectors, one for each lane, and only **{used_percent}%** of their bytes
          are used. That is what the rows did in the first race: each lane was a whole row away from
          its neighbour.]]
      end
      return [[{sectors} sectors, of which **{used_percent}%** is used. Press **k** to widen the stride.
        Where does the damage stop?]]
    end,
    notes = [[Press **k** through the strides, with a guess before each. It stops getting worse at 8: a
      sector for each lane.]],
    claim("sectors grow with the stride, up to 32", function(r) return r.sectors == math.min(32, 4 * r.stride) end),
  },

  predict {
    title = "Out of order",
    run = read_places,
    knobs = { order = { "shuffled", "shifted", "scattered" } },
    start_at = "data_back",
    values = function(r) return traffic(r, r:line "float x =") end,
    lane = 9,
    show = { "source", "sectors" },
    more = { "memory", "arrays" },
    ask = function(r)
      return ({
        shuffled = [[The lanes read floats 0 to 31 again, but **shuffled**: lane 0 takes float 5,
          lane 1 float 18. How many sectors?]],
        shifted = "The lanes read in order, but **shifted** by one: floats 1 to 32. How many sectors?",
        scattered = "Each lane reads a float picked at **random** from 512. About how many sectors?",
      })[r.order]
    end,
    answer = "sectors",
    tolerance = 0.15,
    unit = "{value|sector|sectors}",
    pause {
      at = "global_load",
      text = "Count the sectors that are touched at all. Up and Down show where each lane went.",
    },
    why = function(r)
      return ({
        shuffled = [[Still {sectors}. Only the **set** of sectors counts, not which lane wants
          which. Press **k** to shift the floats instead.]],
        shifted = [[{sectors}. The last float spills into one more sector: a small price, far from
          double. Press **k** to scatter them.]],
        scattered = [[{sectors}, with {used_percent}% of the bytes used. Lookups through an index
          are as bad as the index is random.]],
      })[r.order]
    end,
    claim("a shuffle is free and a shift costs one sector", function(r)
      return r.sectors == ({ shuffled = 4, shifted = 5 })[r.order] or r.order == "scattered" and r.sectors > 16
    end),
  },

  compare {
    title = "A stride in disguise",
    a = { label = "stars[i].mass", run = weigh(structs, 8) },
    b = { label = "mass[i]", run = weigh(arrays, 1) },
    optimise = true,
    show = { "sectors" },
    more = { "memory", "source" },
    text = [[A keeps an **array of structs**, each star with eight floats. B keeps one array for
      each field. Both read nothing but the mass, and both index with plain `i`.]],
    after = [[B is **{speedup}× faster**. A's masses lie a whole struct apart, so it fetched
      {a.global_load_sectors} sectors against {b.global_load_sectors}. On a GPU, prefer a **struct
      of arrays**.]],
    notes = "Ask who would have written A. It is good style on a CPU, and no index in it looks strided.",
    claim("a struct of arrays is at least twice as fast", function(r) return r.speedup > 2 end),
  },

  predict {
    title = "Four floats a lane",
    run = function(gpu)
      gpu:launch(wide.read, { block = 32 }, gpu:alloc("float", 128), gpu:alloc("float", 128, counting))
    end,
    values = traffic,
    lane = 9,
    show = { "source", "sectors" },
    more = { "memory", "arrays" },
    ask = [[Each lane reads a `float4`, so neighbours are 16 bytes apart, as with stride 4. What
      percentage of the fetched bytes is used?]],
    answer = "used_percent",
    unit = "{value}%",
    pause { at = "global_load", text = "As many sectors as with stride 4, but look at them: there are no gaps." },
    why = [[{used_percent}%. Many sectors are fine when all their bytes are wanted. One instruction
      now moves {fetched} bytes, which makes `float4` the fastest way to copy.]],
    claim("nothing is wasted", function(r) return r.used_percent == 100 and r.global_load_requests == 1 end),
  },

  challenge {
    title = "Challenge: turn the warp around",
    starter = cuda(BRIGHTEN:format("row", "column")),
    solution = cuda(BRIGHTEN:format("column", "row")),
    cases = { { n = 32 }, function() return { n = 8 * math.random(5, 7) } end },
    max_cycles = function(r) return 1.5 * r.n * r.n end,
    run = function(gpu, case, code)
      local image = gpu:alloc("float", case.n * case.n, function() return math.random(99) end):named "image"
      local blocks = (case.n + 15) // 16
      gpu:launch(code.brighten, { grid = { blocks, blocks }, block = { 16, 16 } }, image, case.n)
    end,
    expect = function(r)
      return { image = function(i) return r.inputs.image[i] + i // r.n + 1 end }
    end,
    show = { "source", "sectors" },
    more = { "counters" },
    text = "This kernel looks natural and is right, yet most of what it fetches is thrown away. Make it coalesce.",
    goal {
      text = "Every fetched byte is used",
      holds = function(r) return r.all_global_bytes == r.all_global_sectors * r.machine.sector_bytes end,
      feedback = "It moves {all_global_sectors} sectors for only {all_global_bytes} bytes.",
    },
    hints = {
      "Neighbouring lanes differ in `threadIdx.x`. How far apart are their pixels?",
      "`threadIdx.x` should pick the column.",
    },
    why = [[Neighbouring lanes differ in `threadIdx.x`, so it must drive the index that is **not
      multiplied**: the column.]],
  },

  step {
    title = "On a real H100",
    figure = function()
      local real = recorded("counters", { program = "strided_access" })
      local rows = {
        title = "Time of a copy against stride 1, measured on an H100",
        columns = { "stride", "time", "sectors" },
      }
      for i, stride in ipairs { 1, 2, 4, 8, 16 } do
        local count = measure { run = read_strided, knobs = { stride = stride } }.global_load_sectors
        rows[i] = { stride, { real[i].cycles / real[1].cycles, "{value:1}×" }, { count, "{value|sector|sectors}" } }
      end
      return bars(rows)
    end,
    text = [[
      - A warp's load costs one sector for each 32 bytes that its lanes touch.
      - So let **neighbouring threads** read **neighbouring addresses**, in any order.
      - Stride 16 is slower still because DRAM itself reads 64 bytes at a time.]],
  },
}
