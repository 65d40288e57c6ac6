local code = cuda [[
__global__ void scale(float4 *data)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float4 v = data[i];
    data[i] = make_float4(2 * v.x, 2 * v.y, 2 * v.z, 2 * v.w);
}
]]

local KIB, MIB = 1024, 1024 * 1024
local SIZES = { ["4 B"] = 4, ["4 KiB"] = 4 * KIB, ["256 KiB"] = 256 * KIB, ["16 MiB"] = 16 * MIB }

local function scale(gpu, data)
  gpu:launch(code.scale, { grid = data.count // 4 // 256, block = 256 }, data)
end

local function round_trip(gpu)
  local host, data = gpu:host("float", MIB // 4), gpu:alloc("float", MIB // 4)
  gpu:copy(data, host)
  scale(gpu, data)
  gpu:copy(host, data)
end

-- Sends `bytes` to the GPU, in `parts` equal copies.
local function send(gpu, knobs)
  local count, parts = knobs.bytes // 4, knobs.parts
  local host = knobs.pinned and gpu:pinned("float", count) or gpu:host("float", count)
  local data = gpu:alloc("float", count):named "data"
  for part = 0, parts - 1 do
    local first = part * count // parts
    gpu:copy(data:at(first), host:at(first), { count = count // parts })
  end
  gpu:synchronize()
end

local function send_pinned(bytes)
  return function(gpu, knobs)
    send(gpu, { bytes = bytes or SIZES[knobs.size], parts = 1, pinned = true })
  end
end

local function four_kernels(gpu, knobs)
  local host, data = gpu:pinned("float", 64 * KIB), gpu:alloc("float", 64 * KIB)
  for round = 1, 4 do
    if round == 1 or not knobs.stay then
      gpu:copy(data, host)
    end
    scale(gpu, data)
    if round == 4 or not knobs.stay then
      gpu:copy(host, data)
    end
  end
end

local function in_slices(gpu, knobs)
  local data = gpu:alloc("float", 16 * KIB):named "data"
  local count = data.count // knobs.launches
  for launch = 0, knobs.launches - 1 do
    gpu:launch(code.scale, { grid = count // 4 // 256, block = 256 }, data:at(launch * count))
  end
  gpu:synchronize()
end

return lesson {
  title = "The PCIe link",
  summary = "Why a fast kernel can make a slow program.",
  needs = { "first-kernel" },
  machine = "h100",
  optimise = true,

  predict {
    title = "Where the time goes",
    run = round_trip,
    show = { "links" },
    more = { "spending", "source" },
    values = function(r)
      return { share = 100 * r.kernel_microseconds / r.microseconds }
    end,
    ask = [[A program copies {transfers.1.bytes:bytes} to an H100, doubles every float in it, and
      copies it back. How much of the time goes on the doubling?]],
    choices = { "Most of it", "About a third", "A tenth", "About 1%" },
    answer = function(r) return r.share > 50 and 1 or r.share > 20 and 2 or r.share > 4 and 3 or 4 end,
    pause {
      at = "launch_end",
      point = { launch = 1, label = "the kernel" },
      text = "Did you see it? That sliver was the kernel: all of the program's work, in {kernel_microseconds:time}.",
    },
    why = [[**{share}%** of {microseconds:time}. The GPU has its own memory, and all that goes in or
      out must cross the **PCIe link**. Making this kernel infinitely fast would gain next to
      nothing.]],
    notes = "Ask what a kernel twice as fast would save. Then ask what a link twice as fast would.",
    claim("the kernel takes about 1% of the time", function(r) return r.share < 2.5 end),
  },

  step {
    title = "One copy, close up",
    run = send_pinned(256 * KIB),
    show = { "links" },
    more = { "spending" },
    values = function(r)
      return { packets = r.copied_bytes // r.machine.pcie.payload_bytes }
    end,
    text = [[This link is PCIe {machine.pcie.generation} with {machine.pcie.lanes} lanes, sold as
      **{peak_gb_per_s:0} GB/s** each way. Let us send {copied_bytes:bytes} and see what we get.]],
    pause {
      at = "copy_moving",
      point = { copy = 1, label = "no data so far" },
      text = [[Only now does the first byte move. Until here the driver wrote a command, and the
        GPU's copy engine fetched it and got ready. Every copy pays this **set-up**.]],
    },
    pause {
      at = "copy_end",
      text = [[The data crossed in {packets} **packets** of {machine.pcie.payload_bytes} bytes. Each
        had {machine.pcie.header_bytes} more bytes of header, and the link also had to carry
        requests and receipts.]],
    },
    after = "From call to return: {microseconds:time}, or **{gb_per_s:0} GB/s** of the {peak_gb_per_s:0} on the box.",
    claim("less than half the peak arrives", function(r) return r.gb_per_s < r.peak_gb_per_s / 2 end),
  },

  predict {
    title = "A thousand times the data",
    run = send_pinned(),
    knobs = { size = { "4 KiB", "4 B", "256 KiB", "16 MiB" } },
    show = { "links" },
    more = { "spending" },
    values = function(r)
      local least = measure { run = send_pinned(4) }.microseconds
      return { least = least, set_up_percent = 100 * least / r.microseconds }
    end,
    ask = "Copying one float, 4 bytes, takes {least:time}. How many microseconds does a copy of **{size}** take?",
    answer = "microseconds",
    tolerance = 0.3,
    unit = "{value:1} µs",
    why = [[{microseconds:time}, and **{set_up_percent:0}%** of that is the fixed cost of any copy.
      A copy is like a lorry: the trip costs the same however little is on board. Press **k** for other
      sizes.]],
    claim("4 KiB costs little more than 4 bytes", function(r) return r.size ~= "4 KiB" or r.set_up_percent > 70 end),
  },

  step {
    title = "Size is speed",
    figure = function()
      local rows = {
        title = "GB/s that arrive, by the size of the copy",
        columns = { "size", "simulated", "measured on an H100" },
        log_x = true,
      }
      for _, row in ipairs(recorded("transfers", { what = "pinned_to_device" })) do
        if row.bytes >= KIB and row.bytes <= 64 * MIB then
          local ours = measure { run = send_pinned(row.bytes) }
          table.insert(rows, { { row.bytes, "{value:bytes}" }, ours.gb_per_s, row.bytes / row.microseconds / 1000 })
        end
      end
      return plot(rows)
    end,
    text = [[The same experiment at every size, beside what a real H100 did. Small copies are all
      set-up. It takes **megabytes** to reach the link's best rate, and even that stays well below
      the figure on the box.]],
  },

  compare {
    title = "Many small, or one large",
    knobs = { parts = { 16, 64, 4 } },
    a = { label = "{parts} copies", run = send, knobs = { bytes = MIB, pinned = true } },
    b = { label = "one copy", run = send, knobs = { bytes = MIB, pinned = true, parts = 1 } },
    show = { "links" },
    text = [[Both send {b.copied_bytes:bytes}. A sends it in {parts} pieces, as a loop over the rows
      of an image might. B sends it whole.]],
    after = [[B is **{speedup}× faster**. A paid for {parts} set-ups, and its link stood empty in
      between. Gather small things in one buffer and send that. Press **k** for other piece counts.]],
    notes = "Ask what the link does between A's copies. Both move exactly the same bytes.",
    claim("one copy wins", function(r) return r.speedup > (r.parts > 4 and 3 or 1.3) end),
  },

  compare {
    title = "A launch has a price too",
    run = in_slices,
    launch_cost = true,
    a = { label = "16 launches", knobs = { launches = 16 } },
    b = { label = "one launch", knobs = { launches = 1 } },
    show = { "links" },
    more = { "spending" },
    text = [[The data is on the GPU already, so nothing is copied. A doubles it with 16 small
      launches, and B with one. But a launch is a command too, which the driver must write and the
      GPU must fetch.]],
    after = [[B is **{speedup}× faster**. Each launch costs the host
      {a.machine.host.launch_us:time}, which is more than these kernels take, so the GPU keeps
      running out of work. **Merge** small kernels, as you do small copies.]],
    claim("one launch is several times faster", function(r) return r.speedup > 3 end),
    claim("a launch costs more than its kernel", function(r)
      return r.a.machine.host.launch_us > r.a.kernel_microseconds / 16
    end),
  },

  compare {
    title = "The hidden copy",
    a = { label = "malloc", run = send, knobs = { bytes = 4 * MIB, parts = 1, pinned = false } },
    b = { label = "cudaMallocHost", run = send, knobs = { bytes = 4 * MIB, parts = 1, pinned = true } },
    show = { "links" },
    ask = [[Both send {a.copied_bytes:bytes} from the same RAM over the same link. Only the call
      that allocated it differs. Does that matter?]],
    choices = { "No", "By a few percent", "By a factor" },
    answer = function(r) return r.speedup > 1.5 and 3 or r.speedup > 1.01 and 2 or 1 end,
    pause {
      at = "copy_moving",
      text = [[The system may move `malloc`'s pages at any time, so the GPU must not read them. A's
        CPU first copies each chunk to a buffer that is **pinned** in place. B's memory is pinned
        already.]],
    },
    why = [[B is **{speedup}× faster**: it skips the CPU's **staging** copy. Pinned memory is
      ordinary RAM, slow to allocate and lost to other programs, so pin only the buffers that you
      copy often.]],
    claim("pinned memory is at least twice as fast", function(r) return r.speedup > 2 end),
  },

  compare {
    title = "The best copy is none",
    a = { label = "back after each kernel", run = four_kernels, knobs = { stay = false } },
    b = { label = "data stays on the GPU", run = four_kernels, knobs = { stay = true } },
    show = { "links" },
    text = [[Four kernels work on one array in turn. A fetches the result after each and sends it
      again, as four tidy library calls would. B leaves it on the GPU until the end.]],
    after = [[B is **{speedup}× faster**, with {b.copies} copies instead of {a.copies}. Even a step
      that the CPU does faster is often best left to the GPU, just to save the trip.]],
    notes = "The kernels are the same in both. Ask where their own code hides such round trips.",
    claim("staying is at least twice as fast", function(r) return r.speedup > 2 end),
  },

  step {
    title = "The narrowest road",
    figure = function()
      local rows = { title = "GB/s, for 64 MiB", columns = { "road", "GB/s" } }
      for generation = 3, 5 do
        local machine = { base = "h100", pcie = { generation = generation } }
        local run = measure { run = send_pinned(64 * MIB), machine = machine }
        local name = format("PCIe {n} (peak {peak:1}), pinned, simulated", { n = generation, peak = run.peak_gb_per_s })
        table.insert(rows, { name, run.gb_per_s })
      end
      for _, road in ipairs {
        { "pinned_to_device", "PCIe 5, pinned, measured on an H100" },
        { "pageable_to_device", "PCIe 5, malloc, measured on an H100" },
        { "device_to_device", "within the GPU, measured on an H100" },
      } do
        local row = recorded("transfers", { what = road[1], bytes = 64 * MIB })[1]
        table.insert(rows, { road[2], row.bytes / row.microseconds / 1000 })
      end
      return bars(rows)
    end,
    text = [[
      - The link is tens of times slower than the GPU's own memory. **Copy seldom.**
      - Each copy pays a set-up of several microseconds. **Copy in large pieces.**
      - `malloc`'s memory takes a detour through the CPU. **Pin** what you copy often.]],
    notes = "Close with the three costs: idle lanes, scattered accesses and copies. Ask which to look for first.",
  },
}
