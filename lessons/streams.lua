local code = cuda [[
__global__ void scale(float4 *data)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float4 v = data[i];
    data[i] = make_float4(2 * v.x, 2 * v.y, 2 * v.z, 2 * v.w);
}

__global__ void settle(float *data)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float x = data[i];
    for (int k = 0; k < 200; k++) x = x * 0.5f + 1;
    data[i] = x;
}
]]

local PIECE = [[
// Should add i to data[i] for one piece of the array: the `count`
// elements from `first` on. Each piece has its own stream and its own
// launch, with just enough blocks for `count` threads.
__global__ void add_index(int *data, int first, int count)
{
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    %s
}
]]

local MIB = 1024 * 1024
local FLOATS = 64 * 1024

-- A slow GPU on a narrow link, so that a small job's three stages take about equally long.
local SMALL = { base = "classroom", clock_mhz = 320, pcie = { generation = 3, lanes = 8 } }

local function scale(gpu, data, count, stream)
  gpu:launch(code.scale, { grid = count // 4 // 256, block = 256, stream = stream }, data)
end

-- Up, kernel and down for each piece. `slip` names one way to spoil the overlap.
local function queue_pieces(gpu, pieces, slip)
  local count = FLOATS // pieces
  local host = slip == "malloc" and gpu:host("float", FLOATS) or gpu:pinned("float", FLOATS)
  local data = gpu:alloc("float", FLOATS):named "data"
  for piece = 0, pieces - 1 do
    local stream, first = slip == "one stream" and 1 or piece + 1, piece * count
    gpu:copy(data:at(first), host:at(first), { count = count, stream = stream })
    scale(gpu, data:at(first), count, slip == "default stream" and 0 or stream)
    gpu:copy(host:at(first), data:at(first), { count = count, stream = stream })
    if slip == "early wait" then
      gpu:synchronize(stream)
    end
  end
  gpu:synchronize()
end

local function pipeline(gpu, knobs)
  queue_pieces(gpu, knobs.pieces)
end

local function with_slip(gpu, knobs)
  queue_pieces(gpu, 4, knobs.slip)
end

local function two_copies(gpu, knobs)
  local count = 16 * MIB
  gpu:copy(gpu:alloc("float", count):named "x", gpu:pinned("float", count), { stream = 1 })
  local host, data = gpu:pinned("float", count), gpu:alloc("float", count):named "y"
  if knobs.opposite then
    gpu:copy(host, data, { stream = 2 })
  else
    gpu:copy(data, host, { stream = 2 })
  end
  gpu:synchronize()
end

local function two_kernels(gpu, knobs)
  for i = 1, 2 do
    local shape = { grid = knobs.blocks, block = 256, stream = knobs.one_stream and 1 or i }
    gpu:launch(code.settle, shape, gpu:alloc("float", 256 * knobs.blocks))
  end
  gpu:synchronize()
end

local SLIPS = {
  ["malloc"] = [[A's host buffer came from `malloc`. The CPU must stage such memory itself, so
    `cudaMemcpyAsync` **waits** after all, and the next piece is not even queued until this one is
    back. B is {speedup}× faster. Press **k** for the next slip.]],
  ["default stream"] = [[A's launches name no stream, so they go to the **default stream**. Work
    there normally waits for all other streams, and holds them all up. B is {speedup}× faster. Press
    **k** for the next slip.]],
  ["early wait"] = [[A calls `cudaStreamSynchronize` inside its loop, so there is never more than
    one piece in the queues. Queue **everything first**, and wait once at the end. B is {speedup}×
    faster. Press **k** for the next slip.]],
}

return lesson {
  title = "Streams",
  summary = "Copy and compute at the same time, and see why Async often does not.",
  needs = { "pcie", "sm" },
  machine = SMALL,
  optimise = true,

  compare {
    title = "Three calls, or twelve",
    run = pipeline,
    a = { label = "the whole array at once", knobs = { pieces = 1 } },
    b = { label = "four pieces in four streams", knobs = { pieces = 4 } },
    show = { "links" },
    ask = [[Both send an array to a small GPU, double it and fetch it. A makes three calls. B cuts
      the array in four and makes twelve, each with its own set-up. Which finishes first?]],
    choices = { "A, clearly", "They tie", "B, clearly" },
    answer = function(r) return r.speedup > 1.1 and 3 or r.speedup > 0.9 and 2 or 1 end,
    why = [[B is **{speedup}× faster**, though nothing in it runs faster. In A the link rests while
      the kernel works, and the GPU rests while the link works. B keeps them busy **at the same
      time**. Let us see what allows that.]],
    notes = "The last lesson said that one large copy beats many small ones. Ask what is different here.",
    claim("the pipeline wins clearly", function(r) return r.speedup > 1.4 end),
  },

  predict {
    title = "A stopwatch on the host",
    run = function(gpu)
      local data = gpu:alloc("float", FLOATS):named "data"
      scale(gpu, data, FLOATS)
      gpu:copy(gpu:pinned("float", 1), data, { count = 1 })
    end,
    show = { "links" },
    more = { "source" },
    values = function(r)
      return { launch_call = r.machine.host.launch_us, copy_call = r.microseconds - r.machine.host.launch_us }
    end,
    ask = [[We launch a kernel that takes {kernel_microseconds:time}, then fetch one float with
      `cudaMemcpy`. A stopwatch on the CPU times each of the two calls. Which looks slow?]],
    choices = { "The launch", "The copy of 4 bytes" },
    answer = function(r) return r.copy_call > r.launch_call and 2 or 1 end,
    pause {
      at = "launch",
      plus = 4000,
      text = [[The launch returned long ago: it only put the kernel in a queue. It is
        **asynchronous**. The host is already inside `cudaMemcpy`, whose turn comes after the kernel.]],
    },
    why = [[The launch seems to take {launch_call:time} and the copy **{copy_call:time}**. Many a "slow
      copy back" is really the kernel's time, charged to the first call that waits.]],
    claim("the copy is charged for the kernel", function(r) return r.copy_call > r.kernel_microseconds end),
  },

  compare {
    title = "A stream is a queue",
    run = with_slip,
    a = { label = "all in stream 1", knobs = { slip = "one stream" } },
    b = { label = "a stream for each piece", knobs = { slip = "none" } },
    show = { "links" },
    text = [[That queue is a **stream**, and you can create more. `cudaMemcpyAsync(..., s)` and
      `scale<<<grid, block, 0, s>>>` add work to stream `s` and return at once. Here both hosts queue
      the same twelve things.]],
    pause {
      at = "launch",
      plus = 1000,
      text = [[Piece 1 is being doubled. In B, piece 2 is already on its way up. In A it must wait its
        turn, though the link is free.]],
    },
    after = [[Work in one stream runs **in order**, which keeps each kernel behind its own copy. Work
      in different streams **may overlap**. Cutting alone gains nothing: B is {speedup}× faster.]],
    claim("only separate streams overlap", function(r) return r.speedup > 1.5 end),
  },

  compare {
    title = "Two copies at once",
    machine = "h100",
    run = two_copies,
    a = { label = "both to the GPU", knobs = { opposite = false } },
    b = { label = "one each way", knobs = { opposite = true } },
    show = { "links" },
    values = function()
      return { real = recorded("transfers", { what = "pinned_both_ways_at_once", bytes = 64 * MIB })[1].microseconds }
    end,
    ask = [[On an H100, two streams each copy {a.transfers.1.bytes:bytes}. In A both go up, and in B
      one comes down. Where do they overlap?]],
    choices = { "Only in A", "Only in B", "In both" },
    answer = 2,
    why = [[PCIe has separate wires for each direction, and a **copy engine** drives each. A's copies
      queue for one. B is {speedup}× faster, not twice: a real H100, measured at {real:time}, could not
      run both ways at full rate, and our model is fitted to that.]],
    claim("A's copies take turns", function(r) return r.a.transfers[2].start_us > 0.95 * r.a.transfers[1].end_us end),
    claim("B's overlap, but not for free", function(r) return r.speedup > 1.15 and r.speedup < 1.8 end),
    claim("the recording agrees", function(r) return math.abs(r.b.microseconds / r.real - 1) < 0.1 end),
  },

  step {
    title = "How many pieces?",
    run = pipeline,
    knobs = { pieces = { 2, 4, 8, 32, 1 } },
    show = { "links" },
    more = { "source" },
    values = function(r)
      return { gain = measure { run = pipeline, knobs = { pieces = 1 } }.microseconds / r.microseconds }
    end,
    text = [[This staircase is a **pipeline**. Nothing overlaps the first copy up or the last copy
      down, and smaller pieces shorten both. Play it with {pieces|piece|pieces}, then press **k** to look
      for the best number.]],
    after = function(r)
      if r.pieces > 16 then
        return [[{microseconds:time}: only **{gain}×** the speed of one piece. Now the host is the
          slowest stage. Each piece costs it three calls, and the GPU finishes one before the next is
          queued.]]
      end
      return [[{microseconds:time}, or **{gain}×** the speed of one piece. With three stages, 3× is the
        limit: a pipeline never beats its **slowest stage** running alone. Press **k** for more pieces.]]
    end,
    claim("too many pieces lose the gain", function(r) return r.pieces < 32 or r.gain < 1.2 end),
    claim("three stages gain less than 3×", function(r) return r.gain < 3 end),
  },

  compare {
    title = "Async is only a request",
    knobs = { slip = { "malloc", "default stream", "early wait" } },
    a = { label = "four streams, one slip", run = with_slip },
    b = { label = "four streams", run = pipeline, knobs = { pieces = 4 } },
    show = { "links" },
    text = [[Both use four streams and `cudaMemcpyAsync`, and both get the right answer with no
      warning. But A has one small slip. Watch its timeline: what no longer overlaps?]],
    after = function(r) return SLIPS[r.slip] end,
    claim("each slip costs overlap", function(r) return r.speedup > 1.15 end),
  },

  compare {
    title = "Two kernels at once",
    run = two_kernels,
    launch_cost = true,
    machine = { base = "classroom", clock_mhz = 50 },
    knobs = { blocks = { 1, 4 } },
    a = { label = "one stream", knobs = { one_stream = true } },
    b = { label = "two streams", knobs = { one_stream = false } },
    show = { "grid" },
    more = { "links" },
    text = [[Kernels in different streams may overlap too. Here are two with {blocks|block|blocks}
      each, on a GPU that has {a.machine.sms} SMs to run blocks on.]],
    after = function(r)
      if r.blocks < r.a.machine.sms then
        return [[B is **{speedup}× faster**: the first kernel left an SM empty, and the second took it.
          Press **k** to give each kernel enough blocks for the whole GPU.]]
      end
      return [[A takes {a.cycles} cycles and B {b.cycles}. Either kernel keeps every SM
        busy, so there is little to gain. Streams add no hardware: they only fill what stands **idle**.]]
    end,
    claim("only small kernels gain", function(r)
      return r.speedup > 1.5 and r.blocks == 1 or r.speedup < 1.2 and r.blocks > 1
    end),
  },

  challenge {
    title = "Challenge: one piece each",
    starter = cuda(PIECE:format "data[t] += t;"),
    solution = cuda(PIECE:format "if (t < count)\n        data[first + t] += first + t;"),
    cases = {
      { n = 256, pieces = 2 },
      function() return { n = math.random(289, 319), pieces = 3 } end,
      { n = 70, pieces = 4 },
    },
    run = function(gpu, case, kernels)
      local host = gpu:pinned("int", case.n, function() return math.random(9) end):named "host"
      local data = gpu:alloc("int", case.n):named "data"
      for piece = 1, case.pieces do
        local first = (piece - 1) * case.n // case.pieces
        local count = piece * case.n // case.pieces - first
        gpu:copy(data:at(first), host:at(first), { count = count, stream = piece })
        gpu:launch(kernels.add_index, { grid = (count + 63) // 64, block = 64, stream = piece }, data, first, count)
        gpu:copy(host:at(first), data:at(first), { count = count, stream = piece })
      end
      gpu:synchronize()
    end,
    expect = function(r)
      return {
        data = function(i) return r.inputs.host[i] + i end,
        host = function(i) return r.inputs.host[i] + i end,
      }
    end,
    show = { "source", "arrays" },
    more = { "links" },
    text = [[This kernel was written for a whole array. The host now sends it in pieces: make each
      launch keep to its own.]],
    goal {
      text = "The threads share the work",
      holds = function(r) return r.all_global_requests <= 6 * (r.n // 32 + r.pieces) end,
      feedback = "A few threads do it all. Give each thread one element.",
    },
    hints = {
      "Every launch numbers its threads from 0. Which element belongs to thread 0 of the second piece?",
      "A spare thread would touch the next piece, which may be arriving or leaving at that moment.",
    },
    why = [[Each thread takes element `first + t`, and only if `t < count`. Nothing orders one stream
      against another, so a kernel must not touch another stream's piece.]],
  },

  step {
    title = "On a real H100",
    figure = function()
      local rows = { title = "64 MiB up, a kernel, and down: measured on an H100", columns = { "job", "time" } }
      local function add(name, row, marked)
        table.insert(rows, { name, { row.microseconds, "{value:time}" }, marked = marked })
      end
      for _, row in ipairs(recorded("transfers", { what = "pipeline_up_kernel_down" })) do
        add(format("{parts|stream|streams}", row), row, row.parts == 16)
      end
      add("both copies at once, no kernel", recorded("transfers", { what = "pinned_both_ways_at_once" })[1])
      add("the kernel alone", recorded("transfers", { what = "pipeline_kernel_alone" })[1])
      return bars(rows)
    end,
    text = [[
      - One stream keeps its order. Different streams **may** overlap.
      - That takes pinned memory, a free engine or SM, and no waiting in between.
      - At best all hides behind the slowest stage: above, the two copies.]],
  },
}
