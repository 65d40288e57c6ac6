local code = cuda [[
__global__ void strided(float *out, int stride)
{
    __shared__ float tile[1024];
    int i = threadIdx.x;
    float x = tile[i * stride];
    if (i % 2 == 0)
        x = x * 2 + out[i];
    out[i] = x;
}
]]

local function strided(gpu, knobs)
  gpu:launch(code.strided, { block = 32 }, gpu:alloc("float", 128), knobs.stride)
end

return lesson {
  title = "Tour",

  step {
    title = "Pauses",
    run = strided,
    knobs = { stride = { 4, 8 } },
    show = { "source", "banks" },
    more = { "scheduler" },
    text = "Opening words: {shared_load_wavefronts} passes.",
    pause { at = "shared_load", text = "First pause." },
    pause { at = "global_store", text = "Second pause." },
    after = "Closing words: {shared_load_wavefronts} passes.",
  },

  predict {
    title = "A number",
    run = strided,
    knobs = { stride = 2 },
    show = { "banks" },
    ask = "How many passes?",
    answer = "shared_load_wavefronts",
    unit = "{value|pass|passes}",
    why = "Because of the queue.",
  },

  predict {
    title = "A choice",
    run = strided,
    knobs = { stride = 1 },
    show = { "scheduler" },
    ask = "Which is it?",
    choices = { "This one", "That one" },
    answer = 2,
    why = "It was that one.",
  },

  compare {
    title = "A race",
    a = { label = "slow", run = strided, knobs = { stride = 32 } },
    b = { label = "fast", run = strided, knobs = { stride = 1 } },
    show = { "banks" },
    text = "On your marks.",
    after = "The race is over.",
  },

  step {
    title = "A link",
    run = function(gpu)
      gpu:copy(gpu:alloc("float", 1 << 16), gpu:pinned("float", 1 << 16))
    end,
    show = { "links" },
    text = "One copy.",
  },

  step { title = "Words alone", text = "Nothing runs here." },
}
