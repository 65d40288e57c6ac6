local STIR = [[
__global__ void stir(int *out, int start)
{
    int v[8], x = threadIdx.x;
    #pragma unroll
    for (int k = 0; k < 8; k++) v[k] = x + k;
    for (int round = 0; round < 8; round++)
        #pragma unroll
        for (int k = 0; k < 8; k++)
            x = v[%s] += x;
    out[threadIdx.x] = x;
}
]]

local PICK = [[
__global__ void pick(int *out, int n)
{
    int v[8] = {};
    #pragma unroll 1
    for (int k = 0; k < n; k++)
        v[%s] += threadIdx.x;
    out[threadIdx.x] = v[2];
}
]]

local SCRATCH = [[
__global__ void chase(int *out, int *scratch, int hop, int steps)
{
    %s
    for (int k = 0; k < 32; k++)
        %s = (k + hop) %% 32;
    int k = 0;
    for (int step = 0; step < steps; step++)
        k = %s;
    out[threadIdx.x] = k;
}
]]

local SCRATCHES = {
  ["local"] = cuda(SCRATCH:format("int v[32];", "v[k]", "v[k]")),
  global = cuda(SCRATCH:format("int *v = scratch + threadIdx.x;", "v[k * 96]", "v[k * 96]")),
}

local spread = cuda [[
__global__ void spread(int *out, int places, int reads)
{
    int v[8], sum = 0, mine = threadIdx.x % places;
    for (int k = 0; k < 8; k++) v[k] = k * k;
    for (int k = 0; k < reads; k++)
        sum += v[(mine + k) & 7];
    out[threadIdx.x] = sum;
}
]]

local juggle = cuda [[
__global__ void juggle(float *out, int rounds)
{
    float v[32], sum = 0;
    #pragma unroll
    for (int k = 0; k < 32; k++) v[k] = threadIdx.x + k;
    #pragma unroll 1
    for (int round = 0; round < rounds; round++)
        #pragma unroll
        for (int k = 0; k < 32; k++)
            v[k] = 0.5f * v[k] + v[(k + 5) % 32];
    #pragma unroll
    for (int k = 0; k < 32; k++) sum += v[k];
    out[threadIdx.x] = sum;
}
]]

local TALLY = [[
// There are n districts and 6 parties.
// Each thread counts the votes of one district.
__global__ void tally(int *out, const int *votes, int n, int voters)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    int count[6] = {0, 0, 0, 0, 0, 0};
    for (int voter = 0; voter < voters; voter++) {
        int party = votes[voter * n + i];
%s
    }
    #pragma unroll
    for (int p = 0; p < 6; p++)
        out[p * n + i] = count[p];
}
]]

local BY_INDEX = "        count[party]++;"

local BY_COMPARING = [[
        #pragma unroll
        for (int p = 0; p < 6; p++)
            count[p] += party == p;]]

local function stir_at(index)
  return function(gpu) gpu:launch(cuda(STIR:format(index)).stir, { block = 256 }, gpu:alloc("int", 256), 0) end
end

local function pick_at(index)
  return function(gpu) gpu:launch(cuda(PICK:format(index)).pick, { block = 32 }, gpu:alloc("int", 32), 3) end
end

local function chase_in(memory)
  return function(gpu)
    gpu:launch(SCRATCHES[memory].chase, { block = 96 }, gpu:alloc("int", 96), gpu:alloc("int", 32 * 96), 5, 128)
  end
end

local function juggle_values(gpu)
  gpu:launch(juggle.juggle, { block = 256 }, gpu:alloc("float", 256), 8)
end

local function juggled(cap)
  return measure { run = juggle_values, max_registers = cap, optimise = true }
end

return lesson {
  title = "Local memory",
  summary = "When a thread's own variables quietly leave its registers.",
  needs = { "occupancy-limits", "memory-hierarchy", "coalescing" },
  optimise = true,

  compare {
    title = "Adding zero",
    a = { label = "v[(k + start) & 7]", run = stir_at "(k + start) & 7" },
    b = { label = "v[k]", run = stir_at "k" },
    show = { "memory" },
    more = { "source", "progress" },
    ask = [[Each thread stirs its own array, `int v[8]`. A adds the argument `start` to the index.
      We pass **0**, so both touch the same elements in the same order. What does A pay?]],
    choices = { "Several times the time", "A little more arithmetic", "Nothing" },
    answer = 1,
    why = [[A takes **{speedup}× as long**. It keeps loading from L1, although its code
      reads nothing but its own variables. The array is not where it seems to be.]],
    notes = "Ask where `v` lives before showing the race. Most will say: in registers.",
    claim("the run-time index costs several times the time", function(r) return r.speedup > 2.5 end),
    claim("only A uses local memory", function(r) return r.a.local_bytes > 0 and r.b.local_bytes == 0 end),
  },

  step {
    title = "An array that is not there",
    run = pick_at "2",
    instructions = true,
    show = { "source" },
    more = { "variables", "memory" },
    text = [[Registers have no addresses: each instruction has their numbers written into it. So an
      array fits into registers when the compiler knows **every index**. Look for `v` among these
      instructions.]],
    after = [[There is no array. The compiler made each element a plain variable, and dropped the
      seven that nobody reads. A loop counter counts as known too, once the loop is **unrolled**:
      written out turn by turn.]],
    claim("a known index needs no memory", function(r) return r.local_bytes == 0 end),
  },

  step {
    title = "An index that comes too late",
    run = pick_at "k & 7",
    instructions = true,
    show = { "source" },
    more = { "memory", "sectors" },
    text = [[Now the index changes while the kernel runs. No instruction can say "register number
      `k`", so the array needs addresses. It moves to **local memory**, a private stretch of memory
      for each thread.]],
    pause {
      at = "data_back",
      plus = -4,
      text = "`ld.local` is a real load, with a real wait. The sum then goes back with `st.local`.",
    },
    after = [[One unknown index moved the **whole** array, {local_bytes} bytes for each thread, with
      no warning. nvcc can sometimes rescue a small array by comparing the index with every value
      that it might have, but do not count on it.]],
    claim("the whole array moves", function(r) return r.local_bytes >= 32 end),
  },

  compare {
    title = "How local is it?",
    a = { label = "global array", run = chase_in "global" },
    b = { label = "local array", run = chase_in "local" },
    show = { "memory" },
    more = { "source", "progress" },
    ask = [[Each thread reads its own 32 numbers again and again. A keeps them in global memory,
      well coalesced, and B in local memory. Which is faster?]],
    choices = { "Global, by far", "They are about level", "Local, by far" },
    answer = 2,
    why = [[{a.cycles} cycles against {b.cycles}. "Local" says **who can see it**, not where it is.
      It is backed by DRAM, though here the caches hold it all. They are the same L1 and L2 as for
      global memory, so it competes for room with your real data.]],
    claim("local and global are about level", function(r) return r.speedup > 0.8 and r.speedup < 1.25 end),
  },

  predict {
    title = "32 arrays, woven together",
    run = function(gpu, knobs) gpu:launch(spread.spread, { block = 32 }, gpu:alloc("int", 32), knobs.places, 1) end,
    knobs = { places = { 1, 2, 8 } },
    line = "sum += v",
    lane = 9,
    show = { "source", "sectors" },
    more = { "memory", "variables" },
    ask = [[Local memory is **interleaved**: first `v[0]` of all 32 lanes, then their `v[1]`, and so
      on. Each lane reads one int, and the warp uses {places|index for all its lanes|different
      indices}. How many 32-byte sectors move?]],
    answer = "local_load_sectors",
    unit = "{value|sector|sectors}",
    why = function(r)
      if r.places == 1 then
        return [[Only {local_load_sectors}. When the lanes agree on the index, their words are
          neighbours, and the load coalesces perfectly. Press **k** to make them disagree.]]
      end
      return [[{local_load_sectors} sectors for the same 128 bytes. Each index leads to another row
        of the weave, and most of each row is other lanes' data. An index that **differs between
        lanes** is the costly kind.]]
    end,
    claim("each index costs four sectors", function(r) return r.local_load_sectors == 4 * r.places end),
  },

  step {
    title = "Out of registers",
    run = juggle_values,
    knobs = { cap = { 64, 32, 24 } },
    max_registers = function(knobs) return knobs.cap end,
    line = "0.5f * v[k]",
    show = { "source", "memory" },
    more = { "counters", "occupancy" },
    text = [[There is a second way in. This kernel knows all its indices, but keeps 32 floats in use
      at once. We cap it at **{cap} registers** a thread, as `nvcc -maxrregcount` does. Even without
      a cap, a thread can have no more than {machine.max_thread_registers}.]],
    after = function(r)
      if r.spilled_bytes == 0 then
        return [[It needs {registers} registers, so everything fits, and it takes {cycles} cycles.
          Press **k** to lower the cap.]]
      end
      return [[What does not fit is **spilled**: stored to local memory, and loaded back when it is
        needed. Each thread spills {spilled_bytes} bytes, and the run takes **{cycles} cycles**.]]
    end,
    claim("only the lower caps spill", function(r) return (r.spilled_bytes > 0) == (r.cap < 64) end),
  },

  step {
    title = "The price of a cap",
    figure = function()
      local rows = {
        title = "Cycles for the same kernel under each register cap",
        columns = { "cap", "cycles", "spilled" },
      }
      for i, cap in ipairs { 64, 48, 40, 32, 28, 24 } do
        local run = juggled(cap)
        rows[i] = { cap, run.cycles, { run.spilled_bytes, "{value} bytes" } }
      end
      return bars(rows)
    end,
    text = [[Why cap at all? Fewer registers a thread let more warps share an SM, which can hide
      more latency. But a cap is free only until the kernel spills. To see whether yours does, compile
      it with `nvcc -Xptxas -v`.]],
    claim("a tight cap costs far more than a loose one", function()
      return juggled(24).cycles > 1.5 * juggled(64).cycles
    end),
  },

  challenge {
    title = "Challenge: back into registers",
    starter = cuda(TALLY:format(BY_INDEX)),
    solution = cuda(TALLY:format(BY_COMPARING)),
    cases = {
      { n = 32, voters = 12 },
      { n = 45, voters = 9 },
      function() return { n = 3, voters = math.random(36, 40) } end,
    },
    max_cycles = 4000,
    run = function(gpu, case, code)
      -- In the third district everyone agrees, so a count must have room for all voters.
      local function vote(i) return i % case.n == 2 and 4 or math.random(0, 5) end
      local votes = gpu:alloc("int", case.n * case.voters, vote):named "votes"
      local out = gpu:alloc("int", 6 * case.n, -1):named "out"
      gpu:launch(code.tally, { grid = (case.n + 31) // 32, block = 32 }, out, votes, case.n, case.voters)
    end,
    expect = function(r)
      return {
        out = function(i)
          local count = 0
          for voter = 0, r.voters - 1 do
            count = count + (r.inputs.votes[voter * r.n + i % r.n] == i // r.n and 1 or 0)
          end
          return count
        end,
      }
    end,
    show = { "source", "memory" },
    more = { "counters" },
    text = "Six counters would fit in six registers, yet each vote here costs a trip to memory. Bring them home.",
    goal {
      text = "The counts stay in registers",
      holds = function(r) return r.local_bytes == 0 and r.all_shared_wavefronts == 0 end,
      feedback = "It uses {local_bytes} bytes of local memory a thread, and {shared_bytes} of shared memory.",
    },
    goal {
      text = "Each vote is loaded once, and each count stored once",
      holds = function(r)
        return r.global_written_bytes <= 24 * r.n and r.global_load_bytes <= 4 * r.n * r.voters
      end,
      feedback = "Global memory is as far away as local memory, and it moves {all_global_bytes} bytes there.",
    },
    hints = {
      "Which index of `count` can the compiler not know?",
      "Touch all six counters for each vote, and add 0 to five of them.",
      "In an unrolled loop over `p`, the comparison `party == p` is 1 or 0.",
    },
    why = [[Six additions with known indices beat one with an unknown index. That stops paying as
      the array grows: give a large one a place in shared memory, which takes any index.]],
  },

  step {
    title = "On a real H100",
    figure = function()
      local real = recorded("counters", { program = "local_array" })
      local rows = { title = "Time with a 16-element array, measured on an H100", columns = { "index", "time" } }
      for i, index in ipairs { "known to the compiler", "unknown, same in all lanes", "unknown, 4 in each warp" } do
        rows[i] = { index, { real[i].cycles / real[1].cycles, "{value:1}×" } }
      end
      return bars(rows)
    end,
    text = [[
      - Local memory is private to a thread, but as far away as global memory.
      - An array risks going there when one of its indices is not known in advance.
      - Any value can be spilled there when the registers run out.]],
  },
}
