local refine = cuda [[
__global__ void refine(float *x)
{
    int i = blockIdx.x * 256 + threadIdx.x;
    float4 v = ((float4 *)x)[i];
    for (int k = 0; k < STEPS; k++) {
        v.x = v.x * 0.5f + 1, v.y = v.y * 0.5f + 1;
        v.z = v.z * 0.5f + 1, v.w = v.w * 0.5f + 1;
    }
    ((float4 *)x)[i] = v;
}
]]

local patients = cuda [[
struct Star { float mass, x, y, z, vx, vy, vz, age; };

__global__ void first(Star *star, float *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = star[i].mass * 9.81f;
}

__global__ void second(float *x, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (; i < n; i += gridDim.x * blockDim.x)
        x[i] = x[i] * 2 + 1;
}

__global__ void third(float *x)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float v = x[i];
    int turns = i % 32 == 0 ? 100 : 4;
    for (int k = 0; k < turns; k++)
        v = v * 0.5f + 1;
    x[i] = v;
}

__global__ void fourth(float *x, float *y)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    y[i] += 2 * x[i];
}
]]

local TONE = [[
// Applies a tone curve to n pixels.
// It is launched with 8 blocks of 256 threads, whatever n is.
__global__ void tone(const float *in, float *out, int n)
{
    int thread = blockIdx.x * blockDim.x + threadIdx.x;
    int threads = gridDim.x * blockDim.x;
%s {
        float v = in[i];
        for (int k = 0; k < 4; k++)
            v = %s;
        out[i] = v;
    }
}
]]

local AILING = TONE:format([[
    int share = (n + threads - 1) / threads;
    for (int i = thread * share; i < min(n, (thread + 1) * share); i++)]], "v * (1.25 - 0.25 * v)")

local CURED = TONE:format([[
    for (int i = thread; i < n; i += threads)]], "v * (1.25f - 0.25f * v)")

local function refine_by(gpu, knobs)
  gpu:launch(refine:with { STEPS = knobs.steps }.refine, { grid = 24, block = 256 }, gpu:alloc("float", 24 * 1024))
end

local function too_few_warps(gpu)
  gpu:launch(patients.second, { grid = 2, block = 32 }, gpu:alloc("float", 4096), 4096)
end

local function dram_bytes(r) return r.dram_read_bytes + r.dram_write_bytes end

local function vital_signs(r)
  local machine = r.machine
  return {
    dram = 100 * dram_bytes(r) / (r.cycles * machine.dram.bytes_per_cycle),
    issue = 100 * r.instructions / (r.cycles * machine.sms * machine.schedulers),
    sectors = (r.global_load_sectors + r.global_store_sectors)
      / (r.global_load_ideal_sectors + r.global_store_ideal_sectors),
    resident = math.min(r.warps_per_sm, r.warps // machine.sms),
    intensity = r.flops / dram_bytes(r),
  }
end

local function chart(r)
  return tabulate {
    title = "The profile of an unknown kernel",
    columns = { "counter", "this kernel", "best possible" },
    { "DRAM bandwidth used", { r.dram, "{value:0}%" }, "100%" },
    { "issue slots used", { r.issue, "{value:0}%" }, "100%" },
    { "active lanes an instruction", { r.active_lanes, "{value:1}" }, r.machine.warp_size },
    { "sectors against the ideal", { r.sectors, "{value:1}×" }, "1×" },
    { "warps on each SM", r.resident, r.machine.max_warps_per_sm },
    { "waiting for global memory", { r.stall_long_scoreboard_percent, "{value:0}%" }, "" },
  }
end

local DIAGNOSES = { "Scattered accesses", "Divergence", "Too few warps", "Nothing is wasted" }

local function speed_goal(text, factor, feedback)
  return goal {
    text = text,
    holds = function(r) return r.cycles <= factor * 8 * r.n / r.machine.dram.bytes_per_cycle end,
    feedback = feedback,
  }
end

return lesson {
  title = "Finding the bottleneck",
  summary = "Diagnose slow kernels from their counters, without seeing their code.",
  needs = { "divergence", "scheduling", "transpose" },
  optimise = true,

  compare {
    title = "A week of algebra",
    a = { label = "4 steps", run = refine_by, knobs = { steps = 4 } },
    b = { label = "1 step", run = refine_by, knobs = { steps = 1 } },
    show = { "progress" },
    more = { "source", "roofline" },
    ask = [[A refines each value of an array in four steps. After a week of algebra, B needs only
      one: a quarter of the arithmetic. How much faster is it?]],
    choices = { "Four times", "About twice", "Hardly at all" },
    answer = 3,
    why = [[{b.cycles} cycles against {a.cycles}: a wasted week. Look at DRAM, which is flat out in
      both. A kernel runs at the pace of its **bottleneck**, the part that is busiest, and relieving
      any other part gains little. So measure first.]],
    claim("less arithmetic gains little", function(r)
      return r.speedup < 1.1 and r.a.flops == 4 * r.b.flops
    end),
    claim("DRAM is flat out", function(r) return vital_signs(r.a).dram > 85 and vital_signs(r.b).dram > 85 end),
  },

  step {
    title = "The roofline",
    run = refine_by,
    knobs = { steps = { 1, 4, 48 } },
    values = vital_signs,
    show = { "roofline" },
    more = { "source", "counters" },
    text = [[A **FLOP** is one floating-point addition or multiplication. The **roofline** plots a
      kernel's speed against its **intensity**: FLOP for each byte of DRAM traffic. No kernel can
      rise above the slope, set by DRAM, or the flat roof, set by arithmetic.]],
    after = function(r)
      if r.dram > r.issue then
        return [[At {intensity} FLOP a byte, the kernel sits on the slope: it is **memory-bound**. A
          little more arithmetic is free here, and only moving fewer bytes would save time. Press **k**
          for more steps.]]
      end
      return [[At {intensity} FLOP a byte, the kernel is under the flat roof: it is
        **compute-bound**. DRAM is only {dram:0}% busy, and now the week of algebra would pay.]]
    end,
    claim("only many steps are compute-bound", function(r)
      local ridge = 2 * r.machine.sms * r.machine.fp32.lanes / r.machine.dram.bytes_per_cycle
      return (r.intensity > ridge) == (r.steps == 48) and (r.dram > r.issue) == (r.steps < 48)
    end),
  },

  step {
    title = "Two questions",
    run = function(gpu) refine_by(gpu, { steps = 4 }) end,
    values = vital_signs,
    show = { "progress", "counters" },
    more = { "source", "roofline" },
    text = [[A GPU counts what it does, and a **profiler** reads those **counters**. Ask them two
      things. First, **what is busy**: DRAM, or the **issue slots**, each scheduler's one chance a
      cycle to start an instruction? Second, **is that work needed**?]],
    after = [[Here DRAM is {dram:0}% busy and the issue slots {issue:0}%, and the sectors match
      their ideal: all of that traffic is needed. Now four patients are waiting. You will see only
      their counters.]],
    claim("DRAM is busy with needed sectors", function(r) return r.dram > 85 and r.sectors == 1 end),
  },

  predict {
    title = "The first patient",
    run = function(gpu)
      gpu:launch(patients.first, { grid = 16, block = 256 }, gpu:alloc("float", 8 * 4096), gpu:alloc("float", 4096))
    end,
    values = vital_signs,
    figure = chart,
    more = { "roofline", "progress", "counters" },
    ask = "It keeps DRAM busy, and its author is proud of that. What is wrong?",
    choices = DIAGNOSES,
    answer = 1,
    why = [[DRAM is busy, but with **{sectors:1} times** the sectors needed. The code reads
      `star[i].mass`, one float from each 32-byte struct, and drags the other seven along. The cure
      is an array of masses. Busy does not mean useful.]],
    claim("DRAM is busy with waste", function(r) return r.dram > 85 and r.sectors > 4 end),
  },

  predict {
    title = "The second patient",
    run = too_few_warps,
    values = function(r)
      local signs = vital_signs(r)
      signs.gain = r.cycles / measure {
        optimise = true,
        run = function(gpu) gpu:launch(patients.second, { grid = 8, block = 256 }, gpu:alloc("float", 4096), 4096) end,
      }.cycles
      return signs
    end,
    figure = chart,
    more = { "roofline", "progress", "counters" },
    ask = "It waits for memory most of the time. What is wrong?",
    choices = DIAGNOSES,
    answer = 3,
    why = [[It waits for memory, yet DRAM is only {dram:0}% busy. When **nothing** is busy, a kernel
      is **latency-bound**: far below both roofs, with too little in flight. It was launched as
      `<<<2, 32>>>`. As `<<<8, 256>>>`, the same code is {gain}× faster.]],
    claim("nothing is busy", function(r)
      return r.dram < 30 and r.issue < 30 and r.stall_long_scoreboard_percent > 50
    end),
    claim("more warps cure it", function(r) return r.gain > 3 end),
  },

  predict {
    title = "The third patient",
    run = function(gpu) gpu:launch(patients.third, { grid = 8, block = 256 }, gpu:alloc("float", 2048)) end,
    values = vital_signs,
    figure = chart,
    more = { "roofline", "progress", "counters" },
    ask = "Its schedulers hardly ever rest. What is wrong?",
    choices = DIAGNOSES,
    answer = 2,
    why = [[The issue slots are full, but an instruction serves only **{active_lanes:1} lanes** of
      32. One lane in each warp loops 100 times, and the others 4. The cure is to sort the work, so
      that the long loops share warps.]],
    claim("slots are full of empty instructions", function(r) return r.issue > 85 and r.active_lanes < 12 end),
  },

  predict {
    title = "The fourth patient",
    run = function(gpu)
      gpu:launch(patients.fourth, { grid = 64, block = 256 }, gpu:alloc("float", 16384), gpu:alloc("float", 16384))
    end,
    values = vital_signs,
    figure = chart,
    more = { "roofline", "progress", "counters" },
    ask = "Its author complains that it mostly waits for memory. What is wrong?",
    choices = DIAGNOSES,
    answer = 4,
    why = [[Nothing. `y[i] += 2 * x[i]` keeps DRAM {dram:0}% busy and wastes no sector. Warps always
      wait for something, so **a stall alone is no diagnosis**. To go faster it must move fewer
      bytes: use a smaller type, or merge it with the kernel that makes `x`.]],
    claim("it is at its roof", function(r)
      return r.dram > 85 and r.sectors == 1 and r.stall_long_scoreboard_percent > 50
    end),
  },

  predict {
    title = "A real patient",
    values = function()
      local real = recorded("counters", { program = "transpose" })
      return {
        passes = real[2].shared_load_wavefronts // real[2].shared_store_wavefronts,
        gain = real[2].cycles / real[3].cycles,
      }
    end,
    figure = function()
      local real = recorded("counters", { program = "transpose" })[2]
      return tabulate {
        title = "Measured on an H100 by Nsight Compute",
        columns = { "counter", "value" },
        { "active lanes an instruction", real.active_lanes },
        { "sectors a global load", real.global_load_sectors / real.global_load_requests },
        { "sectors a global store", real.global_store_sectors / real.global_store_requests },
        { "wavefronts (passes) of shared stores", real.shared_store_wavefronts },
        { "wavefronts (passes) of shared loads", real.shared_load_wavefronts },
        { "stalled on mio_throttle", { real.stall_mio_throttle_percent, "{value:0}%" } },
      }
    end,
    ask = "This kernel stores each float in shared memory once, and loads it once. What is wrong?",
    choices = { "Scattered accesses", "Bank conflicts", "Divergence" },
    answer = 2,
    why = [[The loads take **{passes} times** the passes of the stores, and `mio_throttle` means
      that the queue to shared memory is full. It is the transpose without padding. One more column
      made it {gain}× faster on the real card.]],
    claim("a 32-way conflict", function(r) return r.passes == 32 end),
  },

  challenge {
    title = "Challenge: your own patient",
    starter = cuda(AILING),
    solution = cuda(CURED),
    cases = { { n = 16384 }, function() return { n = math.random(15001, 15359) } end },
    run = function(gpu, case, code)
      local pixels = gpu:alloc("float", case.n, function() return math.random() end):named "pixels"
      gpu:launch(code.tone, { grid = 8, block = 256 }, pixels, gpu:alloc("float", case.n, -1):named "out", case.n)
    end,
    expect = function(r)
      local pixels = r.inputs.pixels
      return {
        out = function(i)
          local v = pixels[i]
          for _ = 1, 4 do
            v = v * (1.25 - 0.25 * v)
          end
          return v
        end,
      }
    end,
    show = { "source", "counters" },
    more = { "roofline" },
    text = [[This kernel has two ailments, and this time nobody names them. It must move 8 bytes a
      pixel, which sets its roof. Read the counters, change one thing, and read them again.]],
    speed_goal("Within 3 times the roof's time", 3, "It takes {cycles} cycles. Which counter is far from its ideal?"),
    speed_goal("Within 1.5 times the roof's time", 1.5, "It takes {cycles} cycles. What do the warps wait for most?"),
    hints = {
      "Compare the sectors with their ideal. How far apart are the pixels that neighbouring lanes load?",
      "Let `i` start at `thread` and advance by `threads`. Then look at the top stall: which unit could be that busy?",
      "In C, `1.25` is a `double`, and so is all that it touches. This GPU has a quarter as many lanes for doubles.",
    },
    why = [[Neighbouring lanes now take neighbouring pixels, and `1.25f` keeps the arithmetic in
      floats. Neither fault stands out in the code, but both do in the counters.]],
  },

  step {
    title = "From symptom to cure",
    figure = tabulate {
      title = "What the counters say",
      columns = { "what is busy", "what is wasted", "try" },
      { "DRAM or caches", "sectors", "coalescing" },
      { "DRAM", "nothing", "reuse, or smaller types" },
      { "shared memory", "passes", "padding" },
      { "issue slots", "lanes", "grouping like work in warps" },
      { "arithmetic units", "nothing", "fewer or cheaper operations" },
      { "nothing", "time", "more warps, or more loads at once" },
    },
    text = [[
      - Ask what is busy, and then whether that work is needed.
      - Change one thing and measure again. Stop when you reach the roof.
      - `warpstep profile FILE.cu` reports these counters for your own programs. On a real GPU, use
        Nsight Compute.]],
  },
}
