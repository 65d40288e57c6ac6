local code = cuda [[
__global__ void peek(int *mine, const int *theirs)
{
    int i = threadIdx.x;
    mine[i] = theirs[i];
}

__global__ void settle(float *data)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float x = data[i];
    for (int k = 0; k < 100; k++) x = x * 0.5f + 1;
    data[i] = x;
}
]]

local MIB = 1024 * 1024
local FLOATS = 16 * MIB -- What each copy moves: 64 MiB.

-- V100s, wired in one of several ways, with `group` of them on each PCIe switch.
local function server(gpus, topology, group)
  return { base = "v100", gpus = gpus, nvlink = { topology = topology }, pcie = { gpus_per_switch = group or 1 } }
end

local function buffer_on(gpu, device, count)
  gpu:use(device)
  return gpu:alloc("float", count or FLOATS):named "data"
end

local function wait_for_all(gpu, gpus)
  for device = 0, gpus - 1 do
    gpu:use(device)
    gpu:synchronize()
  end
end

local function send(gpu, from, to, peer, count)
  local target, source = buffer_on(gpu, to, count), buffer_on(gpu, from, count)
  if peer then
    gpu:enable_peer(to)
  end
  gpu:copy(target, source, { stream = from + 1 })
end

local function one_copy(gpu, knobs)
  send(gpu, 0, 1, knobs.peer)
  gpu:synchronize()
end

local function feed_two(gpu, knobs)
  for _, device in ipairs { 0, knobs.second } do
    gpu:copy(buffer_on(gpu, device), gpu:pinned("float", FLOATS), { stream = device + 1 })
  end
  wait_for_all(gpu, 4)
end

local function exchange(gpu, knobs)
  for from = knobs.traffic == "ring" and 0 or 1, 3 do
    send(gpu, from, knobs.traffic == "ring" and (from + 1) % 4 or 0, true)
  end
  wait_for_all(gpu, 4)
end

-- Each GPU takes an equal share of the job, and GPU 0 collects the results.
local function share_out(gpu, knobs)
  local count = 4096 // knobs.gpus
  local all = buffer_on(gpu, 0, 4096)
  for device = 0, knobs.gpus - 1 do
    local part = device == 0 and all or buffer_on(gpu, device, count)
    gpu:launch(code.settle, { grid = count // 256, block = 256, stream = device + 1 }, part)
    if device > 0 then
      gpu:enable_peer(0)
      gpu:copy(all:at(device * count), part, { count = count, stream = device + 1 })
    end
  end
  wait_for_all(gpu, knobs.gpus)
end

local function small_server(knobs)
  return { base = "classroom", gpus = knobs.gpus, clock_mhz = 50 }
end

-- In a DGX-1, GPU 0 has NVLinks to GPUs 1 to 4 only.
local function in_a_cube(gpu, knobs)
  send(gpu, 0, knobs.to, knobs.to <= 4)
  gpu:synchronize()
end

return lesson {
  title = "Several GPUs",
  summary = "Between GPUs, the route decides the speed.",
  needs = { "streams" },
  optimise = true,

  compare {
    title = "One forgotten call",
    machine = { base = "h100", gpus = 2 },
    run = one_copy,
    a = { label = "just copy", knobs = { peer = false } },
    b = { label = "enable peer access, then copy", knobs = { peer = true } },
    show = { "topology" },
    more = { "links" },
    ask = [[Two H100s sit in one server, and GPU 0 copies {a.copied_bytes:bytes} to GPU 1. B called
      `cudaDeviceEnablePeerAccess` first, and A forgot. What happens to A?]],
    choices = { "It fails", "It is many times slower", "It is a little slower" },
    answer = function(r) return r.a.error and 1 or r.speedup < 2 and 3 or 2 end,
    pause {
      at = "copy_moving",
      plus = 100000,
      text = [[Look at the routes. A's data climbs over PCIe into the host's memory, and down again. B's goes
        **peer to peer** over **NVLink**, a set of wires made for joining GPUs.]],
    },
    why = [[A works, with no warning, and takes **{speedup}×** as long. Between GPUs, the route decides the
      speed. We have measured only a single GPU, so this lesson's NVLink and V100 rates rest on
      **published** figures, not on measurements.]],
    claim("peer to peer is many times faster", function(r) return r.speedup > 5 end),
  },

  step {
    title = "Two GPUs, two memories",
    machine = { base = "classroom", gpus = 2 },
    optimise = false,
    knobs = { peer_access = { false, true } },
    may_fail = true,
    run = function(gpu, knobs)
      gpu:use(1)
      local theirs = gpu:alloc("int", 8, function(i) return 11 * (i + 1) end)
      gpu:use(0)
      if knobs.peer_access then
        gpu:enable_peer(1)
      end
      gpu:launch(code.peek, { block = 8 }, gpu:alloc("int", 8), theirs)
    end,
    show = { "source", "arrays" },
    more = { "topology" },
    text = [[Two GPUs do not make one large GPU. `cudaSetDevice` picks the one that gets your next
      allocations and launches. This kernel runs on GPU 0, but `theirs` was allocated on GPU 1.]],
    after = function(r)
      if r.fault then
        return "The kernel **faults**: that address is not in its GPU's memory. Press **k** to turn peer access on."
      end
      return [[With peer access the pointer works, but the data stays where it is: the loads cross
        the link, which is far slower than the GPU's own memory. Keep each GPU's work **near its data**.]]
    end,
    claim("only peer access makes the pointer usable", function(r) return (r.fault == false) == r.peer_access end),
  },

  compare {
    title = "The PCIe tree",
    machine = server(4, "none", 2),
    run = feed_two,
    a = { label = "to GPUs 0 and 1", knobs = { second = 1 } },
    b = { label = "to GPUs 0 and 2", knobs = { second = 2 } },
    show = { "topology" },
    more = { "links" },
    ask = [[A CPU has few PCIe lanes, so servers hang GPUs from **PCIe switches**, like leaves on a
      tree. The host sends data to two of these four V100s at once. Which pair is served sooner?]],
    choices = { "A, the neighbours", "They tie", "B, the distant pair" },
    answer = function(r) return r.speedup > 1.1 and 3 or r.speedup > 0.9 and 2 or 1 end,
    pause {
      at = "copy_moving",
      nth = 2,
      plus = 1000000,
      text = "Both copies are under way. Compare the rates that reach each GPU, and look at the links above them.",
    },
    why = [[B is **{speedup}× faster**. Neighbours share their switch's one link to the host, so the
      second GPU adds no bandwidth at all. `nvidia-smi topo -m` prints the wiring of a real machine.]],
    claim("a shared link halves the rate", function(r) return r.speedup > 1.8 end),
  },

  predict {
    title = "Wire each to each",
    knobs = { gpus = { 4, 2, 3 } },
    machine = function(knobs) return server(knobs.gpus, "mesh") end,
    run = function(gpu) one_copy(gpu, { peer = true }) end,
    show = { "topology" },
    more = { "links" },
    values = function(r)
      local links = r.machine.nvlink.links // (r.gpus - 1)
      return { links = links, peak = links * r.machine.nvlink.gb_per_s }
    end,
    ask = [[A V100 has {machine.nvlink.links} NVLinks, each of {machine.nvlink.gb_per_s:0} GB/s each way.
      In a **mesh** of {gpus} GPUs, it shares them equally among the others. At most how many GB/s can
      GPU 0 send to GPU 1?]],
    answer = "peak",
    tolerance = 0.1,
    unit = "{value:0} GB/s",
    pause {
      at = "copy_moving",
      plus = 300000,
      text = "Each arc is a bundle of {links} links. The copy can use only the one that leads to GPU 1.",
    },
    why = [[Each pair gets {links} links, or {peak:0} GB/s, and {gb_per_s:0} arrive after headers and
      set-up. The more GPUs in a mesh, the **thinner** each road. Press **k** for other sizes.]],
    claim("the copy nearly fills its links", function(r) return r.gb_per_s > 0.85 * r.peak and r.gb_per_s < r.peak end),
  },

  step {
    title = "Eight GPUs, six links",
    machine = server(8, "cube", 2),
    knobs = { to = { 3, 1, 5 } },
    run = in_a_cube,
    show = { "topology" },
    more = { "links" },
    text = [[NVIDIA's DGX-1 has eight V100s, and six links cannot reach seven others. Some pairs get
      two, some one, and 12 of the 28 pairs none. GPU 0 now sends {copied_bytes:bytes} to GPU {to}.]],
    pause { at = "copy_moving", plus = 1000000, text = "Follow the lit route from GPU 0 to GPU {to}." },
    after = function(r)
      if r.to > 4 then
        return [[Only **{gb_per_s:0} GB/s**. No NVLink joins these two, so the copy falls back on PCIe
          and the host. Libraries such as NCCL study the wiring, and pass data on from neighbour to
          neighbour instead.]]
      end
      return "**{gb_per_s:0} GB/s** to GPU {to}. Press **k** to make the very same call for another GPU."
    end,
    claim("each target has its own rate", function(r)
      local least, most = table.unpack(({ [3] = { 40, 50 }, [1] = { 20, 25 }, [5] = { 0, 14 } })[r.to])
      return r.gb_per_s > least and r.gb_per_s < most
    end),
  },

  compare {
    title = "A switch in the middle",
    run = exchange,
    knobs = { traffic = { "ring", "all to one" } },
    a = { label = "mesh", machine = server(4, "mesh") },
    b = { label = "NVSwitch", machine = server(4, "switch") },
    show = { "topology" },
    more = { "links" },
    text = function(r)
      if r.traffic == "ring" then
        return [[The same GPUs with the same six links each, but B plugs them all into an **NVSwitch**,
          which passes data on to any GPU. Each GPU now sends to the next, in a ring.]]
      end
      return "Now GPUs 1, 2 and 3 all send to GPU 0, as when results are collected. Does the switch still help?"
    end,
    pause {
      at = "copy_moving",
      plus = 300000,
      text = "All the copies are under way. Which links are lit, and which stand idle?",
    },
    after = function(r)
      if r.traffic == "ring" then
        return [[B is **{speedup}× faster**. In the mesh, a copy can use only the links to its target.
          With a switch it uses all six, whoever the target is. Press **k** for other traffic.]]
      end
      return [[A tie. GPU 0's six links are full either way. A switch lets any pair use a GPU's whole
        bandwidth, but it cannot **add** to it.]]
    end,
    claim("the switch helps a ring, and not a gathering", function(r)
      return math.abs(r.speedup / (r.traffic == "ring" and 3 or 1) - 1) < (r.traffic == "ring" and 0.15 or 0.05)
    end),
  },

  predict {
    title = "Twice the GPUs, half the time?",
    knobs = { gpus = { 4, 8, 2 } },
    machine = small_server,
    launch_cost = true,
    run = share_out,
    show = { "links" },
    more = { "topology" },
    values = function(r)
      local one = { gpus = 1 }
      local alone = measure { run = share_out, knobs = one, machine = small_server(one), launch_cost = true }
      return { alone = alone.microseconds, gain = alone.microseconds / r.microseconds }
    end,
    ask = [[One small GPU does a job in {alone:time}. We cut it into {gpus} equal parts, give each to a
      GPU, and collect the results on GPU 0. How many times faster is that?]],
    answer = "gain",
    unit = "{value:1}×",
    why = [[**{gain}×** with {gpus} GPUs. The kernels shrink, but each new GPU costs the host a launch
      and a copy. More GPUs pay off while each has **much to compute and little to say**. Press **k** for
      other numbers.]],
    claim("the gain falls short of the number of GPUs", function(r) return r.gain > 1 and r.gain < 0.95 * r.gpus end),
  },

  step {
    title = "Know your route",
    figure = function()
      local rows = { title = "GB/s from GPU to GPU: simulated from published rates", columns = { "route", "GB/s" } }
      for _, route in ipairs {
        { "V100, PCIe 3", server(2, "none") },
        { "V100, 1 NVLink", server(8, "cube") },
        { "V100, 2 NVLinks in a mesh", server(4, "mesh") },
        { "V100, 6 NVLinks to a switch", server(4, "switch") },
        { "A100, 12 NVLinks to a switch", { base = "a100", gpus = 4 } },
        { "H100, 18 NVLinks to a switch", { base = "h100", gpus = 4 } },
      } do
        local run = measure { run = one_copy, knobs = { peer = true }, machine = route[2] }
        table.insert(rows, { route[1], run.gb_per_s })
      end
      local own = recorded("transfers", { what = "device_to_device", bytes = 4 * FLOATS })[1]
      table.insert(rows, { "within one H100, measured", own.bytes / own.microseconds / 1000, marked = true })
      return bars(rows)
    end,
    text = [[
      - Each GPU has its own memory. Enable **peer access** to bypass the host.
      - A tree shares links, a mesh divides them, and a switch pools them.
      - An NVLink carries 25 GB/s each way on all three: only their number grew.
      - Even the best link is slower than a GPU's own memory: **talk seldom**.]],
  },
}
