local walk = cuda [[
__global__ void walk(int *out, const int *next, int loads)
{
    int i = threadIdx.x;
    #pragma unroll 8
    for (int k = 0; k < loads; k++)
        i = next[i];
    out[threadIdx.x] = i;
}
]]

local twice = cuda [[
__global__ void twice(int *out, const int *in)
{
    int first = in[threadIdx.x];
    int again = in[first];
    out[threadIdx.x] = again;
}
]]

local latecomer = cuda [[
__global__ void read(int *out, const int *in)
{
    if (blockIdx.x == 0)
        while (clock() < 50) {}
    int x = in[threadIdx.x];
    out[blockIdx.x * 32 + threadIdx.x] = x;
}
]]

local scopes = cuda [[
__global__ void count(int *thread, int *block, int *grid)
{
    __shared__ int ours;
    int mine = 0;
    if (threadIdx.x == 0) ours = 0;
    __syncthreads();
    mine += 1, atomicAdd(&ours, 1), atomicAdd(grid, 1);
    __syncthreads();
    if (threadIdx.x > 0) return;
    thread[blockIdx.x] = mine, block[blockIdx.x] = ours;
}
]]

local note = cuda [[
__global__ void pass_note(int *out)
{
    __shared__ int note;
    if (blockIdx.x == 0) note = 42;
    __syncthreads();
    out[blockIdx.x] = note;
}
]]

local LEVELS = [[
// Adds up `days` rows of n readings each.
// Each of the n sensors gets one total.
__global__ void add_up(float *total, const float *readings,
                       int n, int days)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
%s
}
]]

local IN_MEMORY = [[
    total[i] = 0;
    for (int day = 0; day < days; day++)
        total[i] += readings[day * n + i];]]

local IN_A_REGISTER = [[
    float sum = 0;
    for (int day = 0; day < days; day++)
        sum += readings[day * n + i];
    total[i] = sum;]]

local LOADS_PER_KIB = 8 -- A warp's load takes 128 bytes.

-- Each element names the one 32 further on, so the warp goes round and round the array.
local function walk_round(gpu, KiB, loads)
  local count = KiB * 256
  local ring = gpu:alloc("int", count, function(i) return (i + 32) % count end)
  gpu:launch(walk.walk, { block = 32 }, gpu:alloc("int", 32), ring, loads)
end

local function walk_laps(laps)
  return function(gpu, knobs) walk_round(gpu, knobs.KiB, laps * knobs.KiB * LOADS_PER_KIB) end
end

-- The second lap alone: the first only fills the caches.
local function second_lap(r)
  local first = measure { run = walk_laps(1), knobs = { KiB = r.KiB }, optimise = true }
  return { per_load = (r.cycles - first.cycles) / (r.KiB * LOADS_PER_KIB) }
end

local function lane_numbers(i)
  return i % 32
end

local function real_latency(what, parameter)
  return recorded("latency", { what = what, parameter = parameter })[1].cycles
end

return lesson {
  title = "The memory hierarchy",
  summary = "From registers to DRAM: how large, how far away, whose, and for how long.",
  needs = { "scheduling", "barriers" },

  compare {
    title = "The same loads, twice",
    a = { label = "64 KiB array", run = function(gpu) walk_round(gpu, 64, 1024) end },
    b = { label = "2 KiB array", run = function(gpu) walk_round(gpu, 2, 1024) end },
    optimise = true,
    show = { "memory" },
    more = { "cache", "source" },
    ask = [[One warp goes round and round an array, for 1,024 loads. A and B run the very same
      instructions, but B's array is smaller. Which is done first?]],
    choices = { "B, by several times", "B, by a little", "They tie" },
    answer = 1,
    why = [[B is **{speedup}× faster**. Look at how far each one's requests went. A GPU has a
      ladder of memories, and the same load can be answered from any rung.]],
    notes = "Ask what differs between the two programs. Nothing does: only the data is larger.",
    claim("the small array is several times faster", function(r) return r.speedup > 3 end),
  },

  step {
    title = "The long way and the short way",
    run = function(gpu)
      gpu:launch(twice.twice, { block = 32 }, gpu:alloc("int", 32), gpu:alloc("int", 32, lane_numbers))
    end,
    show = { "source", "memory" },
    more = { "cache", "scheduler" },
    text = [[Arrays from `cudaMalloc` are **global memory**. They live in **DRAM**, the large, slow
      chips around the GPU. On the way there lie two **caches**, L1 and L2: small, fast memories
      that keep a copy of whatever passed through lately.]],
    pause {
      at = "miss",
      plus = 12,
      text = [[The warp asks for 128 bytes, which travel as four 32-byte **sectors**. Neither cache
        has seen them before. Each reports a **miss** and passes the request on.]],
    },
    pause {
      at = "global_load",
      nth = 2,
      text = "The data came back, and left a copy in both caches. Now the warp asks for the same elements again.",
    },
    after = [[A **hit** in L1: {machine.l1.latency} cycles in place of {machine.dram.latency} on this
      scaled-down GPU. That wait, from asking to having, is the **latency**. No line of the kernel
      mentions a cache: the hardware decides what to keep.]],
    claim("the first load misses and the second hits", function(r) return r.l1_misses == 4 and r.l1_hits == 4 end),
  },

  predict {
    title = "Whose cache is it?",
    run = function(gpu)
      gpu:launch(latecomer.read, { grid = 2, block = 32 }, gpu:alloc("int", 64), gpu:alloc("int", 64, lane_numbers))
    end,
    show = { "source", "memory" },
    more = { "cache", "grid" },
    ask = [[Two blocks read the same 128 bytes, on different SMs. Block 1 goes first. We watch block
      0, which waits until that is over. Where does it find the data?]],
    choices = { "In L1", "In L2", "In DRAM" },
    answer = function(r) return r.l1_hits > 0 and 1 or r.l2_hits > 0 and 2 or 3 end,
    pause { at = "miss", text = "A miss. Block 1 did leave a copy in an L1, but in the one of its own SM." },
    why = [[In L2, after {machine.l2.latency} cycles. **Each SM has its own L1**, while all of them
      share one L2. So blocks on different SMs can save each other the trip to DRAM, but no more.]],
    claim("the second block hits in L2", function(r) return r.l1_hits == 0 and r.l2_hits == 4 end),
  },

  step {
    title = "Outgrow the cache",
    run = walk_laps(2),
    knobs = { KiB = { 2, 16, 64 } },
    optimise = true,
    values = second_lap,
    show = { "cache" },
    more = { "memory", "source" },
    text = [[The data that a program keeps coming back to is its **working set**. Here it is
      {KiB} KiB, and the warp goes through it twice. Watch what each cache still holds when the
      second lap begins.]],
    after = function(r)
      return ({
        [2] = [[All of it fits in L1, so each load of the second lap took **{per_load:0} cycles**.
          Press **k** for a working set that does not fit.]],
        [16] = [[A full cache **evicts** what was used longest ago, so L1 lost each part before the
          warp came round again. L2 kept it all: **{per_load:0} cycles** a load. Press **k** to outgrow L2 too.]],
        [64] = [[Now both caches only ever hold what the warp has just finished with. Every load
          goes to DRAM and takes **{per_load:0} cycles**. This was A in the first race.]],
      })[r.KiB]
    end,
    claim("the second lap is served by the first level that holds it all", function(r)
      local lap = r.KiB * 32
      return r.l1_hits == (r.KiB == 2 and lap or 0) and r.l2_hits == (r.KiB == 16 and lap or 0)
    end),
  },

  step {
    title = "The staircase of a real H100",
    figure = function()
      local rows = {
        title = "Cycles for one load, measured on an H100",
        columns = { "working set", "cycles" },
        log_x = true,
      }
      for i, row in ipairs(recorded("latency", { what = "global_load_by_working_set_kib" })) do
        rows[i] = { { row.parameter * 1024, "{value:bytes}" }, row.cycles }
      end
      return plot(rows)
    end,
    values = function()
      local function at(KiB) return real_latency("global_load_by_working_set_kib", KiB) end
      return { near = at(64), middle = at(4096), far = at(131072) }
    end,
    text = [[The same kind of walk on real hardware draws the ladder for us. A load takes
      **{near:0}** cycles while the data fits the 256 KiB of L1, **{middle:0}** from L2 and
      **{far:0}** from DRAM. L2 has 50 MiB, but is built in two halves, which adds a stair.]],
  },

  step {
    title = "Many warps do not close the gap",
    figure = function()
      local real = recorded("counters", { program = "working_set" })
      local rows = { title = "Time to read 256 MiB in all, measured on an H100", columns = { "served by", "time" } }
      for i, level in ipairs { "L1", "L2", "DRAM" } do
        rows[i] = { level, { real[i].nanoseconds / 1000, "{value:time}" } }
      end
      return bars(rows)
    end,
    values = function()
      local real = recorded("counters", { program = "working_set" })
      return { ratio = real[3].nanoseconds / real[1].nanoseconds }
    end,
    text = [[A GPU covers latency by running other warps, and here 4,096 of them read at once. Yet
      DRAM still takes **{ratio:0}×** as long as L1. Each level also has a **bandwidth**, the bytes
      that it can deliver in a second, and more warps cannot raise that.]],
  },

  predict {
    title = "Mine, ours, everyone's",
    run = function(gpu)
      gpu:launch(scopes.count, { grid = 3, block = 32 }, gpu:alloc("int", 3), gpu:alloc("int", 3), gpu:alloc("int", 1))
    end,
    values = function(r)
      return { mine = r.arrays.thread[0], ours = r.arrays.block[0], all = r.arrays.grid[0] }
    end,
    line = "mine += 1",
    show = { "source", "arrays" },
    more = { "variables", "grid" },
    ask = [[`mine` is in a **register**, `ours` in **shared memory** and `*grid` in global memory. In
      3 blocks of 32, every thread adds 1 to each (`atomicAdd` loses none). What does `ours` reach?]],
    answer = "ours",
    why = [[Each **thread** has its own `mine`, which reached {mine}. Each **block** has its own
      `ours`, which reached {ours}. Global memory is one for the whole **grid**, and counted all
      {all}. Who can see a variable is its **scope**.]],
    claim("the scopes are thread, block and grid", function(r) return r.mine == 1 and r.ours == 32 and r.all == 96 end),
  },

  predict {
    title = "A note for the next block",
    machine = { base = "classroom", sms = 1, max_blocks_per_sm = 1 },
    run = function(gpu) gpu:launch(note.pass_note, { grid = 2, block = 1 }, gpu:alloc("int", 2, -1)) end,
    show = { "source", "arrays" },
    more = { "grid" },
    ask = [[Block 0 leaves a note in shared memory, and ends. Block 1 of the same launch then runs
      on the very same SM. What does it read?]],
    choices = { "Always 42", "Nothing is promised", "Always 0" },
    answer = 2,
    pause {
      at = "block_start",
      nth = 2,
      plus = 2,
      text = "Block 0 has ended, and its `note` with it. Block 1 gets a new one.",
    },
    why = [[It read {arrays.out.1} here; a real GPU may give 42, 0 or anything. Shared memory lasts
      as long as its **block**, not its kernel, and a register as long as its thread. Global
      memory lasts until you free it.]],
    claim("only block 0 sees the note", function(r) return r.arrays.out[0] == 42 and r.arrays.out[1] ~= 42 end),
  },

  challenge {
    title = "Challenge: keep it close",
    starter = cuda(LEVELS:format(IN_MEMORY)),
    solution = cuda(LEVELS:format(IN_A_REGISTER)),
    optimise = true,
    cases = {
      { n = 64, days = 12 },
      function() return { n = math.random(33, 63), days = math.random(13, 15) } end,
      { n = 100, days = 1 },
    },
    max_cycles = 1500,
    run = function(gpu, case, code)
      local readings = gpu:alloc("float", case.n * case.days, function() return math.random(99) end):named "readings"
      local total = gpu:alloc("float", case.n, -math.random(9)):named "total"
      gpu:launch(code.add_up, { grid = (case.n + 31) // 32, block = 32 }, total, readings, case.n, case.days)
    end,
    expect = function(r)
      return {
        total = function(i)
          local sum = 0
          for day = 0, r.days - 1 do
            sum = sum + r.inputs.readings[day * r.n + i]
          end
          return sum
        end,
      }
    end,
    show = { "source", "memory" },
    line = 10,
    more = { "counters" },
    text = "This kernel is right, but sends each half-finished total down the ladder. Keep it on the top rung.",
    goal {
      text = "Each total is stored once",
      holds = function(r)
        local shared_writes = r.shared_store_requests + r.shared_atomic_requests
        return r.global_written_bytes <= 4 * r.n and r.local_store_sectors == 0 and shared_writes <= r.warps
      end,
      feedback = "Half-finished totals still go to memory. Global memory alone gets {global_written_bytes} bytes.",
    },
    hints = {
      "`total[i]` is global memory, however often the same thread uses it.",
      "A plain `float` variable lives in a register. Add into one, and store it after the loop.",
    },
    why = [[The sum now stays in a register. The compiler could not do that for you: for all it
      knows `total` overlaps `readings`, and then each store would matter to the next load.]],
  },

  step {
    title = "The whole ladder",
    figure = function()
      local function load(KiB) return { real_latency("global_load_by_working_set_kib", KiB), "{value:0}" } end
      return tabulate {
        title = "The memories of an H100, with measured latencies",
        columns = { "memory", "size", "cycles", "scope", "lasts for" },
        { "registers", "256 KiB an SM", "no load", "thread", "the thread" },
        { "shared", "228 KiB an SM", real_latency("shared_load_by_conflict_ways", 1), "block", "the block" },
        { "L1 cache", "256 KiB an SM", load(64), "SM", "until evicted" },
        { "L2 cache", "50 MiB", load(4096), "GPU", "until evicted" },
        { "DRAM", "80 GiB", load(131072), "GPU", "until cudaFree" },
      }
    end,
    text = [[
      - Shared memory is carved out of L1. DRAM is about 20 times as slow as L1.
      - You fill registers and shared memory. The caches fill themselves.
      - Keep the working set small, and finish with data while it is near.]],
  },
}
