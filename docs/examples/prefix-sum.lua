local parallel = cuda_file "scan.cu"

local serial = cuda [[
__global__ void scan(int *data)
{
    if (threadIdx.x == 0)
        for (int i = 1; i < N; i++)
            data[i] += data[i - 1];
}
]]

local racy = cuda [[
// Leaves in data[i] the sum of data[0] to data[i], for one block of N threads.
__global__ void scan(int *data)
{
    __shared__ int sums[N];
    int i = threadIdx.x;
    sums[i] = data[i];
    for (int gap = 1; gap < N; gap *= 2) {
        __syncthreads();
        if (i >= gap) sums[i] += sums[i - gap];
    }
    data[i] = sums[i];
}
]]

local function scan(gpu, knobs, code)
  local data = gpu:alloc("int", knobs.n, function() return math.random(1, 9) end):named "data"
  gpu:launch((code or parallel):with { N = knobs.n }.scan, { block = knobs.n }, data)
end

local function scan_serially(gpu, knobs)
  scan(gpu, knobs, serial)
end

local function rounds(r)
  return { rounds = r:line("sums[i] += left").shared_store_requests // r.warps }
end

return lesson {
  api = 1,
  title = "Prefix sums",
  summary = "A job that looks serial, done in a few parallel rounds.",

  step {
    title = "Doubling the gap",
    run = scan,
    knobs = { n = { 8, 16 } },
    values = rounds,
    show = { "source", "arrays" },
    text = "Each element must become the sum of all up to it. Watch `sums`.",
    pause { at = "shared_store", nth = 2, text = "After one round, each holds the sum of two." },
    after = "{n} elements took only {rounds|round|rounds}.",
    notes = "Let eight students each hold a number and act this out.",
  },

  predict {
    title = "Many more elements",
    run = scan,
    knobs = { n = 256 },
    values = rounds,
    show = { "source", "scheduler" },
    ask = "How many rounds do {n} elements take?",
    answer = "rounds",
    why = "{rounds}: each round doubles the reach.",
  },

  compare {
    title = "One thread against many",
    knobs = { n = { 256, 32 } },
    a = { label = "one thread", run = scan_serially },
    b = { label = "{n} threads", run = scan },
    text = "B makes more additions than A. Can it still win?",
    after = "B is {speedup}× faster.",
    claim("B wins", function(r) return r.speedup > 1 end),
  },

  step {
    title = "How it grows",
    figure = function()
      local rows = { title = "Cycles by size", columns = { "n", "one thread", "n threads" }, log_x = true }
      for _, n in ipairs { 16, 32, 64, 128, 256 } do
        local one = measure { run = scan_serially, knobs = { n = n } }
        local many = measure { run = scan, knobs = { n = n } }
        table.insert(rows, { n, one.cycles, many.cycles })
      end
      return plot(rows)
    end,
    text = "Each point is a run.",
  },

  challenge {
    title = "Mend the race",
    starter = racy,
    solution = parallel,
    run = scan,
    cases = { { n = 64 }, { n = 100 } },
    max_cycles = 1200,
    expect = function(r)
      local sums = {}
      for i = 1, r.n do
        sums[i] = (sums[i - 1] or 0) + r.inputs.data[i - 1]
      end
      return { data = sums }
    end,
    show = { "source", "arrays" },
    text = "This shorter version has a race. Mend it.",
    goal {
      text = "At most 8 instructions an element",
      holds = function(r) return r.instructions <= 8 * r.n end,
      feedback = "It takes {instructions}.",
    },
    hints = { "One warp may overwrite `sums[i - gap]` before another has read it." },
    why = "All must read before any writes, so a barrier goes in between.",
  },
}
