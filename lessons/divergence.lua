local halves = cuda [[
__global__ void halves(float *data, int group)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float x = data[i];
    if (i / group % 2 == 0)
        for (int k = 0; k < 24; k++) x = x * 0.5f + 1;
    else
        for (int k = 0; k < 24; k++) x = x * 0.25f - 1;
    data[i] = x;
}
]]

local straight = cuda [[
__global__ void twice(int *a, const int *b)
{
    int i = threadIdx.x;
    int x = b[i];
    x = x * 2;
    a[i] = x;
}
]]

local parity = cuda [[
__global__ void parity(int *a, const int *b)
{
    int i = threadIdx.x, x = b[i];
    if (i % 2 == 0)
        x = x * 2;
    else
        x = x + 100;
    a[i] = x;
}
]]

-- The same choice as in `parity`, written without an `if`.
local CHOICE = [[
__global__ void parity(int *a, const int *b)
{
    int i = threadIdx.x, x = b[i];
    %s;
    a[i] = x;
}
]]

local FORMS = {
  ["if"] = parity,
  ["?:"] = cuda(CHOICE:format "x = i % 2 ? x + 100 : x * 2"),
  mask = cuda(CHOICE:format "int odd = -(i & 1);\n    x = (x * 2 & ~odd)\n      | (x + 100 & odd)"),
}

local few = cuda [[
__global__ void few(int *a, int takers)
{
    int i = threadIdx.x, x = i;
    if (i < takers)
        x = (x * x + 3) * (x + 7) - 1;
    else
        x = (x * x - 5) * (x + 2) + 9;
    a[i] = x;
}
]]

local nested = cuda [[
__global__ void nested(int *a)
{
    int i = threadIdx.x, x;
    if (i < 16) {
        if (i % 2) x = i * 10;
        else       x = i * 20;
    } else {
        if (i % 2) x = i * 30;
        else       x = i * 40;
    }
    a[i] = x;
}
]]

local uneven = cuda [[
__global__ void repeat(int *a, const int *trips)
{
    int i = threadIdx.x, n = trips[i], x = 1;
    for (int k = 0; k < n; k++)
        x = x * 2;
    a[i] = x;
}
]]

local ALTERNATE = [[
// Even elements are damped 20 times, and odd ones grown 5 times.
// Blocks have 256 threads.
__global__ void alternate(float *data, int n)
{
    int t = threadIdx.x;
    int i = blockIdx.x * 256 + %s;
    if (i >= n) return;
    float x = data[i];
    if (i %% 2 == 0)
        for (int k = 0; k < 20; k++) x = x * 0.5f + 1;
    else
        for (int k = 0; k < 5; k++) x = x * 3 - 1;
    data[i] = x;
}
]]

local function digit(i)
  return ({ 3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 3 })[i % 16 + 1]
end

local function split_by_group(gpu, knobs)
  gpu:launch(halves.halves, { grid = 2, block = 256 }, gpu:alloc("float", 512, digit), knobs.group)
end

local function one_warp(kernel)
  return function(gpu)
    gpu:launch(kernel, { block = 32 }, gpu:alloc("int", 32), gpu:alloc("int", 32, digit))
  end
end

local TRIPS = { 1, 2, 1, 3, 2, 1, 1, 2, 1, 6, 2, 1, 3, 1, 2, 2 }

-- One job in 32 is long. Sorting moves the jobs, but changes none.
local function jobs(gpu, knobs)
  local trips = {}
  for i = 1, 256 do
    trips[i] = i % 32 == 10 and 30 or TRIPS[i % 8 + 1]
  end
  if knobs.sorted then
    table.sort(trips, function(a, b) return a > b end)
  end
  gpu:launch(uneven["repeat"], { block = 256 }, gpu:alloc("int", 256), gpu:alloc("int", trips))
end

return lesson {
  title = "Divergence",
  summary = "Why an if can halve a GPU's speed, and when it costs nothing.",
  needs = { "threads" },

  compare {
    title = "The same work, twice",
    a = { label = "every other thread", run = split_by_group, knobs = { group = 1 } },
    b = { label = "every other 32 threads", run = split_by_group, knobs = { group = 32 } },
    show = { "lanes" },
    more = { "progress", "source" },
    ask = [[Half the threads take an `if`, and half take its equally long `else`. In A they
      alternate one by one, in B 32 at a time. Which finishes first?]],
    choices = { "They tie", "A, clearly", "B, clearly" },
    answer = 3,
    why = [[B is **{speedup}× faster**, though each thread does just as much work in both. The
      GPU needed {a.instructions} instructions for A and only {b.instructions} for B. So threads
      cannot be as independent as they look. Let us slow down and see.]],
    notes = "Take a vote before the race. Anyone used to CPU threads will say that they tie.",
    claim("B is nearly twice as fast", function(r) return r.speedup > 1.6 and r.speedup < 2.1 end),
  },

  step {
    title = "32 threads, one instruction",
    run = one_warp(straight.twice),
    show = { "lanes", "arrays" },
    more = { "source", "variables" },
    text = [[A GPU runs threads in teams of {machine.warp_size}. A team is a **warp**, and each
      thread in it is a **lane**. Every line of code gets a strip with one cell for each lane.
      Press Space and watch the strips fill.]],
    pause {
      at = "instruction",
      line = "x = x * 2",
      text = [[The warp has issued **one** multiplication, and all {machine.warp_size} lanes carry
        it out, each on its own `x`. No lane is ever a step ahead or behind here.]],
    },
    after = [[{instructions} instructions did the work of {lane_instructions}. Fetching and
      decoding once for a whole warp is what lets a GPU afford thousands of lanes. But what if the
      lanes want different instructions?]],
    claim("no lane idles", function(r) return r.active_lanes == 32 end),
  },

  predict {
    title = "A fork in the road",
    run = one_warp(parity.parity),
    show = { "lanes" },
    more = { "arrays", "source", "variables" },
    ask = "Even lanes take the `if`, odd lanes the `else`. While the even lanes double `x`, what do the odd lanes do?",
    choices = { "Add 100 meanwhile", "Nothing", "Move to another warp" },
    answer = 2,
    pause {
      at = "divergence",
      text = [[The lanes disagree, and the warp can still issue only one instruction at a time.
        This is **divergence**. The warp will go down both roads, one after the other.]],
    },
    pause {
      at = "instruction",
      line = "x = x * 2",
      point = { line = "x = x + 100", label = "odd lanes wait" },
      text = [[First the even lanes. The odd lanes are switched off: they take up their half of the
        hardware and do nothing.]],
    },
    pause {
      at = "instruction",
      line = "x = x + 100",
      point = { line = "a[i] = x", label = "even lanes wait" },
      text = "Now the mask flips. The odd lanes work, and the even lanes wait for them where the two roads meet.",
    },
    why = [[The odd lanes did nothing, then the even lanes did nothing, then all met again for the
      store. The results are right. The price is time: a divergent warp pays for **both** sides.]],
    notes = "This is the picture to remember. Go slowly, and at each pause ask which lanes are working.",
    claim("the warp diverges once", function(r) return r.divergent_branches == 1 end),
  },

  step {
    title = "One lane is enough",
    run = function(gpu, knobs)
      gpu:launch(few.few, { block = 32 }, gpu:alloc("int", 32), knobs.takers)
    end,
    knobs = { takers = { 16, 1, 31, 32, 0 } },
    show = { "lanes" },
    more = { "source", "counters", "arrays" },
    text = [[Now the first {takers} of the 32 lanes take the `if`. Play it and note the cycles.
      Then press **k** to turn the knob: does a rare case come cheaper than an even split?]],
    after = function(r)
      if r.divergent_branches == 0 then
        return [[**{cycles} cycles.** With {takers} takers all lanes agree, so the warp skips the
          other side altogether. An `if` costs next to nothing when a warp is of one mind.]]
      end
      return [[**{cycles} cycles** with {takers|taker|takers}. Press **k**: the time is the
        same for 1, 16 or 31, because a single lane drags the whole warp down its road. Only 0 and
        32 escape.]]
    end,
    claim("only 0 and 32 avoid divergence", function(r)
      return (r.divergent_branches == 0) == (r.takers % 32 == 0)
    end),
  },

  predict {
    title = "Forks within forks",
    run = function(gpu)
      gpu:launch(nested.nested, { block = 32 }, gpu:alloc("int", 32))
    end,
    show = { "lanes" },
    more = { "arrays", "source", "counters" },
    values = function(r)
      return { lanes = r:line("i * 40").lane_instructions // r:line("i * 40").instructions }
    end,
    ask = "Each side of this `if` splits again. How many of the 32 lanes are at work while `x = i * 40` runs?",
    answer = "lanes",
    unit = "{value|lane|lanes}",
    pause {
      at = "divergence",
      nth = 2,
      text = "The first half of the warp has split again. The second half has not even begun.",
    },
    why = [[Only {lanes}. The warp runs once for each **distinct path**, four here, and not once
      for each thread. Every level of nesting can halve the lanes at work again.]],
    claim("a quarter of the lanes work", function(r) return r.lanes == 8 end),
  },

  predict {
    title = "The slowest lane",
    run = function(gpu)
      local trips = gpu:alloc("int", 32, function(i) return i == 25 and 1 or TRIPS[i % 16 + 1] end)
      gpu:launch(uneven["repeat"], { block = 32 }, gpu:alloc("int", 32), trips)
    end,
    lane = 9,
    show = { "lanes" },
    more = { "arrays", "source", "variables" },
    values = function(r)
      local most, sum = 0, 0
      for i = 0, 31 do
        most, sum = math.max(most, r.arrays.trips[i]), sum + r.arrays.trips[i]
      end
      return { most = most, mean = sum / 32, rounds = r:line("x = x * 2").instructions }
    end,
    ask = [[A loop is a branch too. These lanes want {mean} trips on average, and lane 9 wants
      {most}. How many times does the warp run the loop's body?]],
    answer = "rounds",
    unit = "{value|time|times}",
    pause {
      at = "instruction",
      line = "x = x * 2",
      nth = 4,
      point = { lane = 9, label = "the slowest lane" },
      text = "The other lanes have left the loop one by one. They wait below while lane 9 goes round alone.",
    },
    why = "{rounds} times. A warp is as slow as its **slowest lane**, whatever the average is.",
    notes = "Expect the average as an answer. Then ask for real loops of uneven length: rays, sparse rows, searches.",
    claim("the warp loops as long as its slowest lane", function(r) return r.rounds == r.most end),
  },

  compare {
    title = "Put like with like",
    a = { label = "jobs as they come", run = jobs, knobs = { sorted = false } },
    b = { label = "jobs sorted by length", run = jobs, knobs = { sorted = true } },
    show = { "lanes" },
    more = { "scheduler", "progress" },
    text = [[Eight warps share 256 jobs, of which eight are long. In A each warp happens to get one
      long job. In B the same jobs are sorted, so the long ones all land in one warp.]],
    after = [[B is **{speedup}× faster**, with the same code and the same jobs. On average
      {b.active_lanes:0} lanes work in B and {a.active_lanes:0} in A. Warps never wait for each
      other's branches, so the cure is to give **neighbouring threads similar work**.]],
    claim("sorting at least halves the time", function(r) return r.speedup > 2 end),
  },

  step {
    title = "The compiler's way out",
    run = function(gpu, knobs) one_warp(FORMS[knobs.written].parity)(gpu) end,
    knobs = { optimiser = { true, false }, written = { "if", "?:", "mask" } },
    values = function() return { plain = measure { run = one_warp(parity.parity), optimise = true } } end,
    optimise = function(knobs) return knobs.optimiser end,
    instructions = true,
    show = { "source" },
    more = { "lanes", "arrays" },
    text = [[So far the optimiser was off, to keep each line in sight. Here is the even and odd
      kernel again with the optimiser **{optimiser}**, and its instructions beside it. Look for a
      branch, `bra`.]],
    after = function(r)
      if r.written == "mask" then
        return [[A **bit mask** works out both sides and keeps one, so it never branches. But it
          takes {instructions} instructions, and the optimised `if` takes {plain.instructions}.
          Write what is clearest.]]
      elseif r.optimiser and r.written == "?:" then
        return [[None here either. `?:` is just another way to write `if`: the compiler chooses
          between a branch, a guard and a **select** by the length of the sides, whatever the
          syntax.]]
      elseif r.optimiser then
        return [[There is none. **Both** sides are issued, and a guard, `@`, picks the lanes that
          keep each: cheaper than branching when the sides are this short. nvcc does the like. Press
          **k** to compare, or **j** and then **k** to try `?:` and a bit mask.]]
      end
      return [[Two branches and {instructions} instructions. Only sides that are long, or that
        loop, keep their branch under the optimiser. Those are the ones worth your attention.]]
    end,
    claim("the optimiser removes the divergence", function(r)
      return (r.divergent_branches == 0) == (r.optimiser or r.written == "mask")
    end),
    claim("a mask saves nothing", function(r) return r.instructions >= r.plain.instructions end),
  },

  challenge {
    title = "Challenge: keep the warps whole",
    starter = cuda(ALTERNATE:format "t"),
    solution = cuda(ALTERNATE:format "t % 128 * 2 + t / 128"),
    cases = { { n = 256 }, function() return { n = math.random(496, 511) } end },
    tolerance = 5e-7, -- Damping leaves little of an input, and that little must be right.
    run = function(gpu, case, code)
      local data = gpu:alloc("float", case.n, function() return math.random(-9, 9) end):named "data"
      gpu:launch(code.alternate, { grid = (case.n + 255) // 256, block = 256 }, data, case.n)
    end,
    expect = function(r)
      return {
        data = function(i)
          local x = r.inputs.data[i]
          for _ = 1, i % 2 == 0 and 20 or 5 do
            x = i % 2 == 0 and x * 0.5 + 1 or x * 3 - 1
          end
          return x
        end,
      }
    end,
    show = { "lanes" },
    more = { "source", "counters" },
    text = "Even and odd elements need different loops, so every warp diverges. Keep the results, and fill the lanes.",
    goal {
      text = "At least 28 lanes work on average",
      holds = function(r)
        -- Lanes that run both loops, or a loop that does nothing, are active but do no more work.
        return r.active_lanes >= 28 and r.instructions <= 145 * r.warps
      end,
      feedback = "{active_lanes} do, in {instructions} instructions. A warp should run only one of the loops.",
    },
    hints = {
      "The data must stay where it is. But nothing says that thread 5 has to take element 5.",
      "Give the first 128 threads of a block its even elements, and the other 128 its odd ones.",
    },
    why = [[With `t % 128 * 2 + t / 128`, four warps take the even elements and four the odd. The
      `if` is still there, but no warp is of two minds about it.]],
  },

  step {
    title = "On a real H100",
    figure = function()
      local long = recorded("counters", { program = "divergence_heavy" })
      local short = recorded("counters", { program = "divergence_tiny" })
      local function ratio(a, b)
        return { a.cycles / b.cycles, "{value:2}×" }
      end
      local by_lane = measure { run = split_by_group, knobs = { group = 1 } }
      local by_warp = measure { run = split_by_group, knobs = { group = 32 } }
      return bars {
        title = "Time when lanes disagree, against when warps do",
        columns = { "if and else", "time" },
        { "long sides, simulated here", ratio(by_lane, by_warp) },
        { "long sides, measured on an H100", ratio(long[1], long[2]), marked = true },
        { "short sides, measured on an H100", ratio(short[1], short[2]) },
      }
    end,
    text = [[
      - A warp issues one instruction at a time, so it pays for **every path** that its lanes take.
      - Branches on which a whole warp agrees are nearly free, and so are very short ones.
      - For long branches and loops, give neighbouring threads similar work.]],
    notes = "Point at the last bar: a short `if` costs next to nothing. Nobody should leave afraid of every branch.",
  },
}
