local code = cuda [[
__global__ void scale(float4 *data)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float4 v = data[i];
    data[i] = make_float4(2 * v.x, 2 * v.y, 2 * v.z, 2 * v.w);
}

__global__ void bump(float *data, int step)
{
    data[threadIdx.x * step] += 1;
}
]]

local DISTANCES = [[
// `table` holds the distances between n cities in managed memory:
// table[a * n + b] is the distance from a to b, which is also that
// from b to a. Lists every city's distance to `home`.
__global__ void distances(double *out, const double *table,
                          int n, int home)
{
    int city = blockIdx.x * blockDim.x + threadIdx.x;
    if (city < n)
        out[city] = table[%s];
}
]]

local PAGE = 16 * 1024 -- Floats in a page.
local FLOATS = 12 * PAGE

-- Managed memory that the host has filled, so that its pages start out there.
local function filled(gpu, count)
  local data = gpu:managed("float", count):named "data"
  gpu:touch(data)
  return data
end

local function scale(gpu, data)
  gpu:launch(code.scale, { grid = data.count // 4 // 256, block = 256 }, data)
end

local function one_kernel(gpu, knobs)
  local data = filled(gpu, FLOATS)
  if knobs.prefetch then
    gpu:prefetch(data, 0)
  end
  scale(gpu, data)
  gpu:synchronize()
end

local function round_trip(gpu, knobs)
  local data = filled(gpu, FLOATS)
  if knobs.there then
    gpu:prefetch(data, 0)
  end
  scale(gpu, data)
  if knobs.back then
    gpu:prefetch(data, "host")
  end
  gpu:synchronize()
  gpu:touch(data)
end

local function copied_by_hand(gpu)
  local host, data = gpu:pinned("float", FLOATS), gpu:alloc("float", FLOATS)
  gpu:copy(data, host, { async = true })
  scale(gpu, data)
  gpu:copy(host, data)
end

-- The GPU changes the first float and the host another, `apart` floats further on.
local function take_turns(gpu, knobs)
  local data = filled(gpu, 2 * PAGE)
  for _ = 1, 6 do
    gpu:launch(code.bump, { block = 1 }, data, 0)
    gpu:synchronize()
    gpu:touch(data:at(knobs.apart), 1)
  end
end

local function scattered(gpu, knobs)
  local data = filled(gpu, 64 * PAGE)
  if knobs.prefetch then
    gpu:prefetch(data, 0)
  end
  gpu:launch(code.bump, { block = knobs.floats }, data, data.count // knobs.floats)
  gpu:synchronize()
end

return lesson {
  title = "Unified memory",
  summary = "One pointer for CPU and GPU: the copies are hidden, but not gone.",
  needs = { "pcie" },
  machine = "h100",
  optimise = true,

  predict {
    title = "The same kernel, twice",
    launch_cost = true,
    run = function(gpu)
      local data = filled(gpu, FLOATS)
      scale(gpu, data)
      scale(gpu, data)
      gpu:synchronize()
    end,
    show = { "links", "pages" },
    more = { "source" },
    values = function(r)
      return { ratio = r.launches[1].microseconds / r.launches[2].microseconds }
    end,
    ask = [[`cudaMallocManaged` gives one pointer that both CPU and GPU may use, with no `cudaMemcpy`.
      The CPU fills such an array, and we launch the same kernel on it twice. Which launch is slower?]],
    choices = { "The first, by far", "The first, a little", "Neither" },
    answer = function(r) return r.ratio > 3 and 1 or r.ratio > 1.1 and 2 or 3 end,
    pause {
      at = "launch_end",
      text = "All that was the first launch: it spent its time waiting for data. Now watch for the second.",
    },
    why = [[The first takes **{ratio:0}×** as long. In **unified memory** the data still crosses the
      link, only now in the middle of your kernel. We have no recording of this: the lesson's fault
      times are **guessed**, so trust the pattern and not the digits.]],
    notes = [[A benchmark's first run on managed memory says little about its kernel. Moving pages on
      demand needs a Pascal or later GPU and Linux; elsewhere the driver moves them at the launch.]],
    claim("the first launch is far slower", function(r) return r.ratio > 8 end),
  },

  predict {
    title = "One float, please",
    launch_cost = true,
    run = function(gpu)
      gpu:launch(code.bump, { block = 1 }, filled(gpu, FLOATS):at(3 * PAGE), 0)
      gpu:synchronize()
    end,
    show = { "pages", "links" },
    more = { "source" },
    ask = "The array is in the host's memory, and a single thread adds 1 to a single float. How much crosses the link?",
    choices = { "4 bytes", "Thousands of bytes", "The whole array" },
    answer = function(r) return r.copied_bytes == 4 and 1 or r.copied_bytes < 4 * FLOATS and 2 or 3 end,
    pause {
      at = "copy",
      plus = 10000,
      text = [[Memory is managed in **pages**, and this one is not on the GPU. That is a **page fault**:
        the thread stands still while the driver, a program on the CPU, is called to help.]],
    },
    why = [[The whole page **migrates**: {copied_bytes:bytes} here. Moving it was quick, but we allow the
      driver {machine.managed.fault_us:time} to answer, and that is most of the time. Real drivers
      also guess ahead, and may move more.]],
    claim("one page moves", function(r) return r.page_faults == 1 and r.copied_bytes == 4 * PAGE end),
    claim("the driver takes most of the time", function(r) return r.machine.managed.fault_us > r.microseconds / 2 end),
  },

  compare {
    title = "Say it in advance",
    launch_cost = true,
    run = one_kernel,
    a = { label = "fault the pages in", knobs = { prefetch = false } },
    b = { label = "cudaMemPrefetchAsync", knobs = { prefetch = true } },
    show = { "pages" },
    more = { "links" },
    text = [[The driver answers faults in batches, and every batch has to wait for it. But we know what
      the kernel will need. B says so before the launch, with a **prefetch**.]],
    after = [[B is **{speedup}× faster**. The same {b.copied_bytes:bytes} moved, but in one go and with
      no fault, where A had {a.page_faults}. A prefetch is only a hint: leave it out or get it wrong,
      and the results are still right.]],
    claim("prefetching avoids every fault", function(r) return r.b.page_faults == 0 and r.speedup > 1.8 end),
    claim("the same bytes move", function(r) return r.a.copied_bytes == r.b.copied_bytes end),
  },

  step {
    title = "And back again",
    launch_cost = true,
    knobs = { prefetch_back = { false, true } },
    run = function(gpu, knobs) round_trip(gpu, { there = true, back = knobs.prefetch_back }) end,
    show = { "pages", "links" },
    more = { "source" },
    text = [[After the kernel the host calls `cudaDeviceSynchronize`, which it must, since no copy waits
      for the kernel now. Then a plain `for` loop reads the results. Where are they?]],
    after = function(r)
      if r.prefetch_back then
        return "With a prefetch to the host as well, no fault is left, and all is done in **{microseconds:time}**."
      end
      return [[On the GPU, so now the **CPU** faults: {page_faults} times, one after another, since one
        thread meets one page at a time. That innocent loop brings the total to
        **{microseconds:time}**. Press **k** to prefetch them back.]]
    end,
    claim("the host faults on every page, unless they were prefetched", function(r)
      return r.page_faults == (r.prefetch_back and 0 or FLOATS // PAGE)
    end),
  },

  compare {
    title = "Tug of war",
    launch_cost = true,
    run = take_turns,
    a = { label = "counters side by side", knobs = { apart = 1 } },
    b = { label = "counters a page apart", knobs = { apart = PAGE } },
    show = { "links" },
    more = { "pages" },
    ask = [[The GPU and the CPU each have a counter of their own, and take turns to add 1 to it. Neither
      ever reads the other's. Does it matter where the two counters lie?]],
    choices = { "Side by side is faster", "Apart is faster", "No" },
    answer = function(r) return r.speedup > 1.1 and 2 or r.speedup < 0.9 and 1 or 3 end,
    why = [[B is **{speedup}× faster**, with {b.page_faults|fault|faults} against {a.page_faults}. A's
      counters share a page, and each turn drags it across the link. This is **thrashing**. Keep the
      CPU's data and the GPU's in separate pages.]],
    claim("a shared page moves on every turn", function(r) return r.a.page_faults == 12 and r.speedup > 3 end),
  },

  compare {
    title = "When laziness wins",
    launch_cost = true,
    run = scattered,
    knobs = { floats = { 4, 64 } },
    a = { label = "prefetch everything", knobs = { prefetch = true } },
    b = { label = "fault in what is used", knobs = { prefetch = false } },
    show = { "pages" },
    more = { "links" },
    text = [[Should you always prefetch, then? This kernel changes just {floats} floats, spread over an
      array of {a.copied_bytes:bytes}, as a search might.]],
    after = function(r)
      if r.speedup > 1 then
        return [[B is **{speedup}× faster**: it moves only {b.copied_bytes:bytes}. Faults suit data of which
          you need little and cannot tell which, even data larger than the GPU's memory. Press **k** for
          more floats.]]
      end
      return [[Now B loses, {b.microseconds:time} to {a.microseconds:time}. A mere {floats} floats lie in
        {b.page_faults} different pages. What counts is not the bytes that you use, but the **pages that
        you touch**.]]
    end,
    claim("faults win only while few pages are touched", function(r) return (r.speedup > 1) == (r.floats == 4) end),
  },

  challenge {
    title = "Challenge: touch fewer pages",
    starter = cuda(DISTANCES:format "city * n + home"),
    solution = cuda(DISTANCES:format "home * n + city"),
    launch_cost = true,
    cases = {
      { n = 256, home = 100 },
      function() return { n = math.random(140, 160), home = math.random(50, 60) } end,
    },
    max_cycles = 85000,
    run = function(gpu, case, kernels)
      local n, place = case.n, {}
      for city = 0, n - 1 do
        place[city] = math.random(999)
      end
      local distances = gpu:managed("double", n * n, function(i) return math.abs(place[i // n] - place[i % n]) end)
      local out = gpu:alloc("double", n, -1):named "out"
      gpu:launch(kernels.distances, { grid = (n + 63) // 64, block = 64 }, out, distances:named "table", n, case.home)
      gpu:synchronize()
    end,
    expect = function(r)
      return { out = function(city) return r.inputs.table[city * r.n + r.home] end }
    end,
    show = { "pages" },
    more = { "source", "links" },
    text = [[This kernel needs one distance for each city, yet it drags the whole table to the GPU.
      Get the same answers from less.]],
    goal {
      text = "At most 2 page faults",
      holds = function(r) return r.page_faults <= 2 end,
      feedback = "There are {page_faults}, which move {copied_bytes:bytes}.",
    },
    hints = {
      "The threads read one element from every row of the table. How many pages does a column cross?",
      "The distance from `city` to `home` is in the table twice. Where is the other one?",
    },
    why = [[The table is symmetric, so row `home` holds the same numbers as column `home`. A column
      crosses every page, while a row this short lies in one, or at worst straddles two.]],
  },

  step {
    title = "What convenience costs",
    figure = function()
      local rows = { title = "To the GPU, one kernel, and back: fault times are guessed", columns = { "way", "time" } }
      for _, way in ipairs {
        { "managed, faults both ways", round_trip, { there = false, back = false } },
        { "managed, prefetched both ways", round_trip, { there = true, back = true } },
        { "copied by hand, pinned", copied_by_hand, {} },
      } do
        local run = measure { run = way[2], knobs = way[3], launch_cost = true }
        table.insert(rows, { way[1], { run.microseconds, "{value:time}" } })
      end
      return bars(rows)
    end,
    text = [[
      - Managed memory moves in **pages**, when the other side touches them.
      - Faults are slow. **Prefetch** what you know you need, in both directions.
      - Touch few pages, and do not let CPU and GPU take turns on one.]],
  },
}
