local counting = cuda [[
__global__ void count(int *total)
{
    int seen = *total;
    *total = seen + 1;
}
]]

local atomic = cuda [[
__global__ void count(int *total, int *tickets)
{
    int mine = atomicAdd(total, 1);
    tickets[threadIdx.x] = mine;
}
]]

local scratch = cuda [[
__global__ void tell(int *out, const int *in)
{
    __shared__ int note[1];
    if (threadIdx.x == 0) note[0] = in[blockIdx.x];
    __syncthreads();
    out[blockIdx.x * 8 + threadIdx.x] = note[0];
}
]]

local REVERSE = [[
__global__ void reverse(int *data)
{
    __shared__ int tile[N];
    int t = threadIdx.x;
    tile[t] = data[t];%s
    data[t] = tile[N - 1 - t];
}
]]

local WAITS = {
  nothing = cuda(REVERSE:format ""),
  syncthreads = cuda(REVERSE:format "\n    __syncthreads();"),
  syncwarp = cuda(REVERSE:format "\n    __syncwarp();"),
}

local guarded = cuda [[
__global__ void guarded(int *out, int n)
{
    if (threadIdx.x < n) __syncthreads();
    out[threadIdx.x] = 1;
}
]]

local passing = cuda [[
__global__ void pass(int *got, int *box)
{
    int b = blockIdx.x;
    if (threadIdx.x == 0) box[b] = 100 + b;
    __syncthreads();
    if (threadIdx.x == 0) got[b] = box[3 - b];
}
]]

local HISTOGRAM = [[
// Counts the digits (0 to 15).
// Each block counts its share, then adds that to bins.
__global__ void histogram(int *bins, const int *digits, int n)
{
    __shared__ int mine[16];
    int t = threadIdx.x, first = blockIdx.x * blockDim.x + t;
    if (t < 16) mine[t] = 0;%s
    for (int i = first; i < n; i += gridDim.x * blockDim.x)
        %s;%s
    if (t < 16) %s;
}
]]

local BARRIER = "\n    __syncthreads();"

local function reverse(gpu, n, wait)
  gpu:launch(WAITS[wait]:with { N = n }.reverse, { block = n }, gpu:alloc("int", n, function(i) return i + 1 end))
end

local function count_wrong(r)
  local wrong = 0
  for i = 0, r.threads - 1 do
    wrong = wrong + (r.arrays.data[i] == r.threads - i and 0 or 1)
  end
  return { wrong = wrong }
end

local function found(r, kind)
  for _, finding in ipairs(r.findings) do
    if finding.kind == kind then
      return true
    end
  end
  return false
end

local function counted(r)
  return { counted = r.arrays.total[0] }
end

-- Memory is narrow, so that one warp's data arrives well after another's.
local NARROW = { base = "classroom", dram = { bytes_per_cycle = 8 } }

return lesson {
  title = "Races, barriers and atomics",
  summary = "How threads share data, what goes wrong when they do, and the two cures.",
  needs = { "simt", "scheduling" },

  predict {
    title = "Count to 128",
    run = function(gpu)
      gpu:launch(counting.count, { block = 128 }, gpu:alloc("int", 1))
    end,
    values = counted,
    show = { "source", "arrays" },
    more = { "scheduler", "variables" },
    ask = [[`total` starts at 0, and each of {threads} threads adds 1 to it, just as `*total += 1`
      would. What is it at the end?]],
    answer = "counted",
    pause {
      at = "global_load",
      nth = 4,
      text = "All four warps have asked for `total`, and none has written yet. So every thread will get 0.",
    },
    why = [[Just **{counted}**. Every thread read 0 and wrote 1. When threads use one place, at least one of them
      writes, and nothing puts them in order, that is a **race**. The result depends on timing, and the GPU reports
      no error.]],
    notes = "Ask for the largest and the smallest result that another timing could give.",
    claim("every addition but one is lost", function(r) return r.counted == 1 end),
  },

  step {
    title = "One at a time",
    run = function(gpu)
      gpu:launch(atomic.count, { block = 128 }, gpu:alloc("int", 1), gpu:alloc("int", 128, -1))
    end,
    sanitize = true,
    values = counted,
    show = { "source", "atomics" },
    more = { "arrays", "variables", "scheduler" },
    text = [[An **atomic** operation reads, changes and writes a word with nothing able to come between. `atomicAdd`
      also returns the value that it found, which each thread keeps here as its ticket.]],
    after = [[Now `total` is **{counted}**, and no two tickets are alike. The order is not promised, only that no
      addition is lost. Atomics on the same word must take turns, so a word that the whole grid wants becomes a
      queue.]],
    claim("nothing is lost, and nothing races", function(r) return r.counted == 128 and #r.findings == 0 end),
  },

  predict {
    title = "Two blocks, one name",
    run = function(gpu)
      gpu:launch(scratch.tell, { grid = 2, block = 8 }, gpu:alloc("int", 16), gpu:alloc("int", { 11, 22 }))
    end,
    show = { "source", "arrays" },
    main = "source",
    more = { "grid", "scheduler" },
    ask = [[A `__shared__` array lives in **shared memory**, a small, fast memory inside the SM. Block 0 writes 11 to
      `note`, and block 1 writes 22. What do the threads of block 0 read from it?]],
    choices = { "Always 11", "Whichever was written last" },
    answer = function(r) return r.arrays.out[7] == 11 and r.arrays.out[15] == 22 and 1 or 2 end,
    pause {
      at = "shared_store",
      plus = 1,
      text = "One thread writes the note, and the others of its block will read it. That is what shared memory is for.",
    },
    why = [[Always 11: **each block has its own** `note`. It may hold anything when the block starts, and is gone
      when the block ends. But what is that `__syncthreads()` for? Let us try without.]],
    claim("each block reads its own note", function(r) return r.arrays.out[7] == 11 and r.arrays.out[15] == 22 end),
  },

  step {
    title = "Caught in the act",
    machine = NARROW,
    run = function(gpu) reverse(gpu, 64, "nothing") end,
    sanitize = true,
    values = count_wrong,
    show = { "source", "arrays" },
    more = { "scheduler", "sm" },
    text = [[Two warps reverse {threads} numbers. Each thread puts one into `tile`, then takes one from the far end,
      which the **other** warp is meant to have put there.]],
    pause {
      at = "shared_store",
      plus = 1,
      text = "Warp 0 has its numbers, and fills the first half of `tile`. Warp 1 is still waiting for memory.",
    },
    pause {
      at = "shared_load",
      point = { array = "tile", cell = 63, label = "not written yet" },
      text = "There! Warp 0 is reading the second half of `tile`, and warp 1 has not written it yet.",
    },
    after = [[**{wrong} of the {threads} results are wrong.** The write stands above the read in the code, but that
      orders them only within one thread. An atomic would not help: warp 0 has to **wait**.]],
    claim("warp 0 reads too early", function(r) return r.wrong == 32 and found(r, "race") end),
  },

  step {
    title = "Wait for everyone",
    machine = NARROW,
    run = function(gpu, knobs) reverse(gpu, knobs.block, "syncthreads") end,
    knobs = { block = { 128, 64, 256 } },
    sanitize = true,
    values = count_wrong,
    show = { "source", "scheduler" },
    more = { "arrays", "sm" },
    text = [[`__syncthreads()` is a **barrier**: no thread goes past it until all threads of its block have reached it.
      Whatever they wrote before it, they can all read after it.]],
    pause {
      at = "barrier",
      plus = 8,
      text = [[Warp 0 has reached the barrier. It is stalled like any other waiting warp, and takes
        no turns from the rest.]],
    },
    after = [[The last warp set them all free, and every result is right. The price is that early warps wait for the
      slowest: {stall_barrier_percent:0}% of the warps' time here. Press **k** to see that change with
      the block's size.]],
    claim("the barrier cures the race", function(r) return r.wrong == 0 and #r.findings == 0 end),
  },

  predict {
    title = "Just one warp",
    run = function(gpu, knobs) reverse(gpu, 32, knobs.wait) end,
    knobs = { wait = { "nothing", "syncwarp" } },
    sanitize = true,
    values = count_wrong,
    show = { "source", "arrays" },
    main = "source",
    more = { "scheduler", "sm" },
    ask = "Now the block is a single warp, whose lanes usually move together. Is the kernel on screen correct?",
    choices = { "Yes", "No, it has a race" },
    answer = function(r) return found(r, "race") and 2 or 1 end,
    why = function(r)
      if r.wait == "nothing" then
        return [[Every result is right, and it is **still a race**. On NVIDIA GPUs since the V100, lanes need not
          stay in step. A test may never show this, but the **sanitizer**, `warpstep sanitize`, reports it. Press **k**
          for the cure.]]
      end
      return [[`__syncwarp()` is a barrier for the lanes of one warp. It costs next to nothing, and now the order is
        promised: the sanitizer is silent.]]
    end,
    claim("the results are right either way, but only __syncwarp is safe", function(r)
      return r.wrong == 0 and found(r, "race") == (r.wait == "nothing")
    end),
  },

  predict {
    title = "A barrier for some",
    run = function(gpu, knobs)
      gpu:launch(guarded.guarded, { block = 96 }, gpu:alloc("int", 96), knobs.n)
    end,
    knobs = { n = { 32, 96 } },
    sanitize = true,
    show = { "source", "scheduler" },
    more = { "warps", "arrays" },
    ask = "This barrier stands inside an `if`, which {n} of the block's {threads} threads enter. Is that allowed?",
    choices = { "Yes", "No" },
    answer = function(r) return found(r, "barrier") and 2 or 1 end,
    why = function(r)
      if r.n < r.threads then
        return [[No. It got through only because the other warps ended, and a barrier stops waiting for threads that
          have ended. CUDA leaves it **undefined**: it may hang, or let threads through early. Keep barriers outside
          bounds checks, and beware an early `return`. Press **k**.]]
      end
      return "Yes. A barrier may stand in an `if` or a loop, provided that the **whole block** goes the same way."
    end,
    claim("only a barrier that some skip is reported", function(r) return found(r, "barrier") == (r.n < r.threads) end),
  },

  predict {
    title = "Beyond the block",
    run = function(gpu)
      gpu:launch(passing.pass, { grid = 4, block = 1024 }, gpu:alloc("int", 4, -1), gpu:alloc("int", 4))
    end,
    optimise = true,
    show = { "source", "arrays" },
    main = "source",
    more = { "grid", "scheduler" },
    values = function(r) return { first = r.arrays.got[0] } end,
    ask = [[Four large blocks each put a number in `box`, an ordinary array that all can reach. They
      pass a barrier, and read another block's number. Block 3 writes 103. Is block 0 sure to read
      that?]],
    choices = { "Yes, the barrier sees to it", "No" },
    answer = function(r) return r.first == 103 and 1 or 2 end,
    pause {
      at = "global_load",
      text = [[Block 0 is past its barrier, and reads `box[3]`. Block 3 has not even started: no SM
        has room for it yet.]],
    },
    why = [[It read {first}. A barrier covers **one block**. It could not wait for block 3, which
      needs an earlier block to end first. To order a whole grid, end the kernel and launch a second
      one. (A special **cooperative launch** has a barrier for the grid, but only if all its blocks
      fit at once.)]],
    claim("block 0 reads before block 3 writes", function(r) return r.first == 0 end),
  },

  challenge {
    title = "Challenge: four races",
    starter = cuda(HISTOGRAM:format("", "mine[digits[i]] += 1", "", "bins[t] += mine[t]")),
    solution = cuda(
      HISTOGRAM:format(BARRIER, "atomicAdd(&mine[digits[i]], 1)", BARRIER, "atomicAdd(&bins[t], mine[t])")
    ),
    cases = { { n = 1024 }, function() return { n = math.random(769, 799) } end, { n = 50 } },
    max_cycles = 1500,
    optimise = true,
    run = function(gpu, case, code)
      local digits = gpu:alloc("int", case.n, function() return math.random(0, 15) end):named "digits"
      gpu:launch(code.histogram, { grid = 2, block = 128 }, gpu:alloc("int", 16):named "bins", digits, case.n)
    end,
    expect = function(r)
      local counts = {}
      for i = 0, r.n - 1 do
        counts[r.inputs.digits[i]] = (counts[r.inputs.digits[i]] or 0) + 1
      end
      return { bins = function(digit) return counts[digit] or 0 end }
    end,
    show = { "source", "arrays" },
    more = { "scheduler", "counters" },
    text = "This histogram loses most of its counts. It has four races: two need an atomic, and two need a barrier.",
    goal {
      text = "Blocks still count in shared memory",
      holds = function(r)
        local turns_in_global_memory = r.global_atomic_passes + r.global_store_requests
        return r.all_shared_wavefronts > 0 and turns_in_global_memory <= 16 * r.blocks
      end,
      feedback = "Sending every digit straight to `bins` is right, but makes the whole grid queue there.",
    },
    hints = {
      "Where can two threads add to the same word? Think of other blocks too.",
      "Nobody may count before `mine` is cleared, and nobody may hand it in before all have counted.",
    },
    why = [[Barriers separate the three phases: clear, count, hand in. Atomics protect the additions
      within a phase. Only 16 of them a block go to `bins`, however many digits there are.]],
  },

  step {
    title = "On a real H100",
    figure = function()
      local real = recorded("counters", { program = "histogram_atomics" })
      local rows = {
        title = "A million atomic additions to 256 bins, measured on an H100",
        columns = { "the bins", "time" },
      }
      for i, name in ipairs { "one copy, global", "16 copies, global", "a copy a block, shared" } do
        rows[i] = { name, { real[i].nanoseconds / 1000, "{value:time}" }, marked = i == 3 }
      end
      return bars(rows)
    end,
    text = [[
      - Shared memory belongs to one block, and lasts as long as it does.
      - Between a write and another thread's read, put a barrier that all reach.
      - To change one word from many threads, use atomics, and spread them out.
      - A right result does not prove that there is no race. Run the sanitizer.]],
  },
}
