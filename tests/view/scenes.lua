-- Small runs for the views' tests, which find a step by its title. Open it to look at them.
local code = cuda [[
__global__ void strided(float *out, int stride)
{
    __shared__ float tile[1024];
    float x = tile[threadIdx.x * stride];
    out[threadIdx.x] = x;
}

__global__ void gather(float *out, const float *in, int stride)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[i * stride];
}

__global__ void parity(int *a, const int *b)
{
    int i = threadIdx.x;
    if (i % 2 == 0)
        a[i] = b[i] * 2;
    else
        a[i] = b[i] + 1;
    a[i] += 100;
}

__global__ void own_array(int *out, int places)
{
    int own[8];
    for (int k = 0; k < 8; k++)
        own[k] = k;
    out[threadIdx.x] = own[threadIdx.x % places];
}

__global__ void column(cudaTextureObject_t image, float *out)
{
    out[threadIdx.x] = tex2D<float>(image, 5, threadIdx.x);
}

__global__ void uneven(int *a)
{
    int sum = 0;
    for (int k = 0; k < threadIdx.x / 8; k++)
        sum += k;
    a[threadIdx.x] = sum;
}

__global__ void reduce(int *out, const int *in)
{
    __shared__ int part[16];
    int i = threadIdx.x;
    part[i] = in[i];
    __syncthreads();
    for (int s = 1; s < 16; s *= 2) {
        if (i % (2 * s) == 0)
            part[i] += part[i + s];
        __syncthreads();
    }
    if (i == 0)
        *out = part[0];
}

__global__ void transpose(float *out, const float *in, int n)
{
    __shared__ float tile[8][8];
    int x = threadIdx.x, y = threadIdx.y, bx = blockIdx.x * 8, by = blockIdx.y * 8;
    tile[y][x] = in[(by + y) * n + bx + x] * 2 + 1;
    __syncthreads();
    out[(bx + y) * n + by + x] = tile[x][y];
}

__constant__ float table[32];
__global__ void lookup(float *out)
{
    out[threadIdx.x] = table[threadIdx.x / 8];
}

struct Point { float x, y; };
__global__ void points(Point *all)
{
    int i = threadIdx.x;
    Point p = all[i];
    printf("point %d\tof many\n", i);
    all[i].y = p.x + p.y;
}

__global__ void tally(int *bins, int count)
{
    __shared__ int own[4];
    atomicAdd(&own[threadIdx.x % 4], 1);
    atomicAdd(&bins[threadIdx.x % count], 1);
}

__global__ void quads(float4 *out, const float *in)
{
    float v = in[threadIdx.x * 8] + in[0];
    float other = __shfl_down_sync(~0u, v, 1);
    out[threadIdx.x] = make_float4(other, 2, 3, 4);
}
]]

local function index(i)
  return i
end

local function strided(stride, threads)
  return function(gpu)
    gpu:launch(code.strided, { block = threads or 32 }, gpu:alloc("float", 256), stride)
  end
end

local function gather(stride, shape)
  return function(gpu)
    gpu:launch(code.gather, shape or { block = 32 }, gpu:alloc("float", 4096), gpu:alloc("float", 8192, index), stride)
  end
end

local function parity(gpu)
  gpu:launch(code.parity, { block = 32 }, gpu:alloc("int", 64), gpu:alloc("int", 64, index))
end

local function scene(title, show, run, more)
  local fields = { title = title, show = show, run = run, text = title, lane = 9 }
  for key, value in pairs(more or {}) do
    fields[key] = value
  end
  return step(fields)
end

local function peers(gpu)
  local first = gpu:alloc("float", 1 << 18)
  gpu:copy(first, gpu:pinned("float", 1 << 18))
  gpu:enable_peer(3)
  gpu:use(3)
  gpu:copy(gpu:alloc("float", 1 << 18), first)
  gpu:synchronize()
end

return lesson {
  title = "Scenes",
  summary = "Runs for the views' tests.",

  scene("conflict", { "source", "banks" }, strided(4)),
  scene("scattered banks", { "banks" }, strided(5)),
  scene("four queues", { "banks" }, strided(8)),
  scene("broadcast", { "banks" }, strided(0)),
  scene("one bank", { "banks" }, strided(32)),
  scene("half used", { "sectors", "memory" }, gather(2)),
  scene("scattered sectors", { "sectors" }, gather(32)),
  scene("parity", { "lanes", "arrays" }, parity),
  scene("select", { "source", "lanes" }, parity, { optimise = true }),
  scene("uneven", { "lanes" }, function(gpu)
    gpu:launch(code.uneven, { block = 32 }, gpu:alloc("int", 32))
  end),
  scene("four warps", { "scheduler" }, gather(1, { block = 128 })),
  scene("waves", { "grid" }, gather(1, { grid = 5, block = 768 })),
  scene("reduction", { "flow" }, function(gpu)
    gpu:launch(code.reduce, { block = 16 }, gpu:alloc("int", 1), gpu:alloc("int", 16, index))
  end),
  scene("transpose", { "matrix" }, function(gpu)
    local shape = { grid = { 2, 2 }, block = { 8, 8 } }
    gpu:launch(code.transpose, shape, gpu:alloc("float", 256), gpu:alloc("float", 256, index), 16)
  end),
  scene("constant", { "constant" }, function(gpu)
    gpu:symbol(code.table, "float", 32, index)
    gpu:launch(code.lookup, { block = 32 }, gpu:alloc("float", 32))
  end),
  scene("own array", { "sectors" }, function(gpu)
    gpu:launch(code.own_array, { block = 32 }, gpu:alloc("int", 32), 2)
  end),
  scene("texture", { "sectors", "matrix" }, function(gpu)
    local image = gpu:alloc("float", 12 * 32, index):texture { width = 12, height = 32 }
    gpu:launch(code.column, { block = 32 }, image, gpu:alloc("float", 32))
  end),
  scene("points", { "variables", "output" }, function(gpu)
    gpu:launch(code.points, { block = 12 }, gpu:alloc("float", 24, index))
    gpu:synchronize()
  end),
  scene("one counter", { "atomics" }, function(gpu)
    gpu:launch(code.tally, { block = 64 }, gpu:alloc("int", 32), 1)
  end),
  scene("many counters", { "atomics" }, function(gpu)
    gpu:launch(code.tally, { block = 64 }, gpu:alloc("int", 32), 32)
  end),
  scene("quads", { "arrays" }, function(gpu)
    gpu:launch(code.quads, { block = 32 }, gpu:alloc("float", 128, 7), gpu:alloc("float", 256, index))
  end),
  scene("wide warps", { "lanes" }, gather(3, { block = 100 }), { machine = { base = "classroom", warp_size = 64 } }),
  scene("h100", { "sm" }, gather(2, { grid = 8, block = 512 }), { machine = "h100", optimise = true }),
  scene("round trip", { "links" }, function(gpu)
    local host, data = gpu:host("float", 1 << 16), gpu:alloc("float", 1 << 16)
    gpu:copy(data, host)
    gpu:launch(code.gather, { grid = 16, block = 256 }, data, data, 1)
    gpu:copy(host, data)
  end),
  scene("streams", { "links" }, function(gpu)
    local host, data = gpu:pinned("float", 1 << 18), gpu:alloc("float", 1 << 18)
    for stream = 1, 3 do
      gpu:copy(data, host, { stream = stream })
      gpu:launch(code.gather, { grid = 16, block = 256, stream = stream }, data, data, 1)
      gpu:copy(host, data, { stream = stream })
    end
    gpu:synchronize()
  end),
  scene("one small copy", { "links" }, function(gpu)
    gpu:copy(gpu:alloc("float", 1024), gpu:pinned("float", 1024))
  end, { machine = "h100" }),
  scene("side by side", { "links" }, function(gpu)
    local data = gpu:alloc("float", 64)
    for stream = 1, 2 do
      gpu:launch(code.gather, { block = 32, stream = stream }, data:at(32 * (stream - 1)), data, 1)
    end
  end),
  scene("cpu", { "progress" }, gather(2, { grid = 20, block = 16 }), { machine = "cpu" }),
  scene("wasted bytes", { "roofline" }, function(gpu)
    gpu:launch(code.transpose, { block = { 1, 8 } }, gpu:alloc("float", 64), gpu:alloc("float", 64, index), 8)
  end),
  scene("switch", { "topology" }, peers, { machine = { base = "classroom", gpus = 4 } }),
  scene("mesh", { "topology" }, peers, {
    machine = { base = "classroom", gpus = 4, nvlink = { topology = "mesh" }, pcie = { gpus_per_switch = 2 } },
  }),
  scene("managed", { "pages" }, function(gpu)
    local data = gpu:managed("float", 1 << 17, 1)
    gpu:touch(data)
    gpu:launch(code.gather, { grid = 2, block = 64 }, data, data, 1000)
    gpu:synchronize()
  end),
}
