local jobs = cuda [[
__global__ void stream(float4 *in, float *out)
{
    int i = blockIdx.x * 64 + threadIdx.x;
    float4 v = in[i];
    out[i] = v.x + v.y + v.z + v.w;
}

__global__ void crunch(float *out)
{
    int i = blockIdx.x * 64 + threadIdx.x;
    float v = i;
    for (int k = 0; k < 48; k++)
        v = v * 0.5f + 1;
    out[i] = v;
}

__global__ void chase(int *next, int *out)
{
    int i = blockIdx.x * 64 + threadIdx.x, at = i / 32;
    for (int k = 0; k < 6; k++)
        at = next[at * 8];
    out[i] = at;
}

__global__ void uneven(float *out, int period)
{
    int i = blockIdx.x * 64 + threadIdx.x;
    int turns = i % period == 0 ? 64 : 4;
    float v = i;
    for (int k = 0; k < turns; k++)
        v = v * 0.5f + 1;
    out[i] = v;
}
]]

local BLOCKS, THREADS = 96, 96 * 64

local JOBS = {
  stream = function(gpu)
    gpu:launch(jobs.stream, { grid = BLOCKS, block = 64 }, gpu:alloc("float", 4 * THREADS), gpu:alloc("float", THREADS))
  end,
  crunch = function(gpu) gpu:launch(jobs.crunch, { grid = BLOCKS, block = 64 }, gpu:alloc("float", THREADS)) end,
  -- Each warp follows a list of its own, with a sector for each link.
  chase = function(gpu)
    local warps = THREADS // 32
    local links = gpu:alloc("int", 6 * warps * 8, function(i) return i // 8 + warps end)
    gpu:launch(jobs.chase, { grid = BLOCKS, block = 64 }, links, gpu:alloc("int", THREADS))
  end,
}

local function chosen_job(gpu, knobs) JOBS[knobs.job](gpu) end

local function all_jobs(gpu)
  JOBS.stream(gpu)
  JOBS.crunch(gpu)
  JOBS.chase(gpu)
end

-- The prototype, with some of its parts changed. A warp takes 2 KiB of registers in all these jobs.
local function design(parts)
  return {
    base = "classroom",
    name = "prototype",
    sms = parts.sms or 2,
    schedulers = parts.schedulers or 1,
    warp_size = parts.width or 32,
    fp32 = { lanes = parts.lanes or 32 },
    int = { lanes = parts.lanes or 32 },
    control = { lanes = parts.lanes or 32 },
    registers_per_sm = (parts.registers or 16) * 256,
    register_granule = 512,
    max_warps_per_sm = 64,
    max_blocks_per_sm = 32,
    l2 = { bytes = 256 << 10, bytes_per_cycle = 512 },
    dram = { bytes_per_cycle = parts.bandwidth or 32, latency = parts.latency or 100 },
  }
end

-- Made-up prices. Whatever the SMs leave of the budget buys bandwidth.
local BUDGET, SM_PRICE, KIB_A_COIN, BYTES_A_COIN = 64, 4, 8, 2
local BALANCED, CLOSE_PERCENT = { sms = 4, registers = 32 }, 4

local function coins_left(parts) return BUDGET - parts.sms * (SM_PRICE + parts.registers // KIB_A_COIN) end

local function within_budget(parts)
  return design { sms = parts.sms, registers = parts.registers, bandwidth = BYTES_A_COIN * coins_left(parts) }
end

local function real(name) return measure { machine = name, run = function() end }.machine end

local function corner(name)
  local machine = real(name)
  return 2 * machine.sms * machine.fp32.lanes / machine.dram.bytes_per_cycle
end

return lesson {
  title = "Design a GPU",
  summary = "Now the knobs change the machine. Spend a fixed budget as well as you can.",
  needs = { "occupancy-limits", "profiling" },
  optimise = true,

  compare {
    title = "Twice the cores",
    knobs = { job = { "stream", "crunch" } },
    a = { label = "2 SMs", run = chosen_job, machine = design {} },
    b = { label = "4 SMs", run = chosen_job, machine = design { sms = 4 } },
    show = { "progress" },
    more = { "source", "grid" },
    ask = function(r)
      if r.job == "stream" then
        return [[You are the architect now, and you double the SMs. The job `stream` adds up numbers
          from a large array. What do you gain?]]
      end
      return "The job `crunch` loads nothing, and does 48 multiply-adds in each thread. What do twice the SMs gain now?"
    end,
    choices = { "Twice the speed", "About half as much again", "Almost nothing" },
    answer = function(r) return r.job == "stream" and 3 or 1 end,
    why = function(r)
      if r.job == "stream" then
        return [[**{speedup:2}×**, for twice the silicon. Two SMs already kept DRAM busy, and four
          only queue for it. Press **k** to run a job that is all arithmetic.]]
      end
      return [[**{speedup:2}×**. The same change is worthless for one job and ideal for another. A
        design is only good **for a workload**.]]
    end,
    claim("SMs help only arithmetic", function(r)
      return r.job == "stream" and r.speedup < 1.1 or r.job == "crunch" and r.speedup > 1.85
    end),
  },

  compare {
    title = "A wider road to DRAM",
    knobs = { bandwidth = { 64, 128, 256 } },
    a = { label = "32 bytes a cycle", run = JOBS.stream, machine = design {} },
    b = {
      label = "more bandwidth",
      run = JOBS.stream,
      machine = function(k) return design { bandwidth = k.bandwidth } end,
    },
    values = function(r) return { factor = r.bandwidth // 32, in_flight = 2 * r.b.warps_per_sm * 512 } end,
    show = { "progress" },
    more = { "scheduler", "roofline" },
    text = [[So buy bandwidth for `stream` instead: B's DRAM delivers {bandwidth} bytes a cycle,
      {factor} times as much. Press **k** to buy more, and watch how busy it stays.]],
    after = function(r)
      if r.in_flight > r.bandwidth * 100 then
        return [[{factor} times the bandwidth gives **{speedup}×**, because this time you widened
          the bottleneck. Press **k**: will it work again?]]
      end
      return [[{factor} times the bandwidth gives only **{speedup}×**. To stay busy, DRAM needs
        **bandwidth × latency** bytes on order: here {bandwidth} × 100 cycles. All the warps that
        fit can order only {in_flight} bytes between them. Latency is the bottleneck now.]]
    end,
    claim("bandwidth has diminishing returns", function(r) return r.speedup > 1.6 and r.speedup < 2.8 end),
  },

  compare {
    title = "Faster memory",
    knobs = { latency = { 50, 25 } },
    a = { label = "latency 100", run = JOBS.chase, machine = design {} },
    b = {
      label = "lower latency",
      run = JOBS.chase,
      machine = function(k) return design { latency = k.latency } end,
    },
    show = { "progress" },
    more = { "scheduler", "source" },
    text = [[The third job, `chase`, follows linked lists. Each load needs the result of the one
      before, so little is ever on order. B's DRAM answers in {latency} cycles instead of 100.]],
    after = [[**{speedup}× faster**. Sadly, this knob is not for sale: DRAM's latency has barely
      fallen in twenty years, while its bandwidth has soared. We need another way to the same
      gain.]],
    claim("latency limits the chase", function(r) return r.speedup > 1.5 end),
  },

  compare {
    title = "Room for more warps",
    knobs = { registers = { 32, 64, 128 } },
    a = { label = "16 KiB of registers", run = JOBS.chase, machine = design {} },
    b = {
      label = "more registers",
      run = JOBS.chase,
      machine = function(k) return design { registers = k.registers } end,
    },
    show = { "occupancy" },
    more = { "scheduler", "progress" },
    text = [[A waiting warp keeps its registers, so the size of the **register file** decides how
      many can wait at once. B's SMs have {registers} KiB each, and DRAM is as slow as ever.]],
    after = [[With {b.warps_per_sm} warps an SM instead of {a.warps_per_sm}, B is **{speedup}×
      faster**. No load got quicker, but more of them overlap. This is the GPU's bargain: an H100
      has 256 KiB of registers in each SM, as much as its L1. Press **k** to see the gain level off.]],
    claim("registers buy warps", function(r)
      return r.b.warps_per_sm == r.registers // 2 and r.speedup > 1.5
    end),
    claim("the gain levels off", function(r) return r.speedup < 4 end),
  },

  compare {
    title = "Who feeds the lanes?",
    knobs = { schedulers = { 1, 2, 4 } },
    a = { label = "32 lanes", run = JOBS.crunch, machine = design { registers = 64 } },
    b = {
      label = "128 lanes",
      run = JOBS.crunch,
      machine = function(k) return design { registers = 64, lanes = 128, schedulers = k.schedulers } end,
    },
    show = { "progress" },
    more = { "sm", "scheduler" },
    text = [[Back to `crunch`. Instead of adding SMs, give each one four times the arithmetic lanes.
      B has {schedulers|scheduler|schedulers} in each SM to drive them, and A has one.]],
    after = function(r)
      if r.schedulers == 1 then
        return [[**{speedup:2}×**. A scheduler issues one instruction a cycle, for 32 lanes, so the
          other 96 never get work. Press **k** to add schedulers.]]
      end
      return [[**{speedup}×** with {schedulers} schedulers. Lanes and schedulers must grow together,
        which is why an H100's SM has 128 FP32 lanes and four schedulers.]]
    end,
    claim("speed follows the schedulers", function(r)
      return r.speedup > 0.8 * r.schedulers and r.speedup < 1.1 * r.schedulers
    end),
  },

  compare {
    title = "How wide a warp?",
    knobs = { width = { 16, 32 }, work = { "uneven", "even" } },
    run = function(gpu, knobs)
      gpu:launch(jobs.uneven, { grid = 32, block = 64 }, gpu:alloc("float", 2048), knobs.work == "even" and 1 or 80)
    end,
    a = { label = "warps of 64", machine = design { width = 64, lanes = 64, registers = 128 } },
    b = {
      label = "narrower warps",
      machine = function(k)
        return design { width = k.width, lanes = 64, schedulers = 64 // k.width, registers = 128 }
      end,
    },
    values = function(r) return { schedulers = 64 // r.width } end,
    show = { "progress" },
    more = { "warps", "source" },
    text = [[Both have 64 lanes an SM. A drives them with one scheduler and warps of 64. B pays for
      {schedulers} schedulers, with warps of {width}. In uneven work, one thread in 80 has a long
      loop; in even work, all do.]],
    after = function(r)
      if r.work == "uneven" then
        return [[B is **{speedup}× faster**: a slow thread holds up only its own narrow warp, and
          the other schedulers get on with the rest. Now make the work even: **j** picks the next knob,
          and **k** turns it.]]
      end
      return [[**{speedup:2}×**: B's extra schedulers bought nothing. Wide warps are cheap, and
        narrow ones forgive divergence. NVIDIA settled on 32, and AMD builds both 32 and 64.]]
    end,
    claim("narrow warps help only uneven work", function(r)
      return r.work == "uneven" and r.speedup > 1.25 or r.work == "even" and math.abs(r.speedup - 1) < 0.1
    end),
  },

  step {
    title = "Spend 64 coins",
    run = all_jobs,
    knobs = { sms = { 3, 4, 5 }, registers = { 16, 32, 64 } },
    machine = within_budget,
    values = function(r)
      local good = measure { run = all_jobs, machine = within_budget(BALANCED), optimise = true }
      return { good = good, behind = 100 * (r.cycles / good.cycles - 1) }
    end,
    figure = function(r)
      local rows = {
        title = format("{sms} SMs, {registers} KiB of registers each, {bytes} bytes a cycle", {
          sms = r.sms,
          registers = r.registers,
          bytes = r.machine.dram.bytes_per_cycle,
        }),
        columns = { "job", "cycles", "with a good design" },
      }
      for i, launch in ipairs(r.launches) do
        rows[i] = { launch.kernel, launch.cycles, r.good.launches[i].cycles }
      end
      rows[4] = { "all three", r.cycles, r.good.cycles, marked = true }
      return bars(rows)
    end,
    text = function(r)
      if r.behind < CLOSE_PERCENT then
        return [[**Well spent**: at {cycles} cycles, no design on offer is clearly faster. It has
          neither the most registers nor the most bandwidth, since more of one part starves the
          others. With a mixed workload, **balance** wins.]]
      end
      return [[You have 64 coins, and a customer who runs all three jobs. An SM costs 4, and 1 more
        for each 8 KiB of registers. Each coin left over buys 2 bytes a cycle of DRAM. (The prices
        are made up.) Turn both knobs: this design takes **{behind:0}% longer** than a good one.]]
    end,
    claim("no design is clearly faster", function(r) return r.behind > -CLOSE_PERCENT end),
    claim("the extremes lose", function(r)
      return r.behind > CLOSE_PERCENT or r.registers == BALANCED.registers
    end),
  },

  compare {
    title = "A different customer",
    knobs = { job = { "crunch", "stream" } },
    a = { label = "the balanced design", run = chosen_job, machine = within_budget(BALANCED) },
    b = { label = "10 small SMs", run = chosen_job, machine = within_budget { sms = 10, registers = 8 } },
    show = { "progress" },
    more = { "roofline", "grid" },
    ask = "A rival spends its 64 coins on ten SMs, with few registers and a narrow DRAM. Which GPU wins at `{job}`?",
    choices = { "A, the balanced design", "B, the rival" },
    answer = function(r) return r.speedup > 1 and 2 or 1 end,
    why = function(r)
      if r.job == "crunch" then
        return [[The rival, by **{speedup}×**. Whoever knows the one job that a chip will run can
          beat a balanced design. Press **k** to see what it gave up.]]
      end
      return [[Yours, in {a.cycles} cycles against {b.cycles}. The rival's ten SMs starve. When you
        read a benchmark, ask which job it ran.]]
    end,
    claim("the specialist wins only its own job", function(r)
      return r.job == "crunch" and r.speedup > 1.5 or r.job == "stream" and r.speedup < 0.7
    end),
  },

  step {
    title = "What real architects chose",
    figure = function()
      local rows = {
        title = "Real GPUs, from their machine files",
        columns = { "GPU", "SMs", "warp", "warps an SM", "DRAM GB/s", "FLOP a byte" },
      }
      for i, name in ipairs { "gtx1080", "v100", "mi100", "a100", "h100", "rtx4090" } do
        local m = real(name)
        rows[i] = {
          name,
          m.sms,
          m.warp_size,
          m.max_warps_per_sm,
          { m.dram.bytes_per_cycle * m.clock_mhz / 1000, "{value:0}" },
          { corner(name), "{value:0}" },
        }
      end
      return tabulate(rows)
    end,
    text = [[
      - Lanes need schedulers, and bandwidth needs warps to keep it busy.
      - Registers stand in for the low latency that nobody can buy.
      - The last column is where each roofline's slope meets its roof. The gaming cards, first
        and last, buy more arithmetic a byte than the data-centre ones.]],
    claim("gaming cards have the highest corners", function()
      local data_centre = math.max(corner "v100", corner "mi100", corner "a100", corner "h100")
      return math.min(corner "gtx1080", corner "rtx4090") > data_centre
    end),
  },
}
