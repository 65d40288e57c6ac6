local code = cuda [[
__global__ void strided(float *out, int stride)
{
    __shared__ float tile[1024];
    out[threadIdx.x] = tile[threadIdx.x * stride];
}
]]

local function strided(gpu, knobs)
  gpu:launch(code.strided, { block = 32 }, gpu:alloc("float", 32), knobs.stride)
end

return lesson {
  title = "Knobs",

  step {
    title = "Words of their own",
    run = strided,
    optimise = false,
    knobs = { stride = { 1, 3, 8, 5, 16 } },
    show = { "banks" },
    text = "The opening.",
    after = function(r)
      return r.stride % 2 == 1 and "Stride {stride} is free." or "Stride {stride} queues."
    end,
    claim("odd strides are free", function(r) return (r.shared_load_wavefronts == 1) == (r.stride % 2 == 1) end),
  },

  step {
    title = "An invitation",
    run = strided,
    knobs = { stride = { 1, 2, 4 } },
    show = { "banks" },
    after = "Try {stride}, and press **k**.",
  },

  step {
    title = "Only other figures",
    run = strided,
    knobs = { stride = { 1, 2 } },
    show = { "banks" },
    after = "Here it is {stride}.",
  },

  step { title = "The end", text = "No more." },
}
