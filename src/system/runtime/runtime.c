/* Finds a call by its name, and makes the checks that all calls share. */
#include "system/runtime/runtime.h"

#include "system/runtime/call.h"

Runtime *runtime_new(Streams *streams)
{
    /* An H100's limits: the stack, printf's buffer, malloc's heap, and so on. */
    static const uint64_t settings[SETTING_COUNT] = {1024, 8650752, 8 << 20, 2, 2048, 64};
    Runtime *runtime = heap_allocate(streams->heap, sizeof *runtime);
    runtime->hardware = streams->hardware;
    runtime->streams = streams;
    runtime->machine = streams->machine;
    memcpy(runtime->settings, settings, sizeof settings);
    return runtime;
}

const RuntimeCall *runtime_call_named(const char *name)
{
    const RuntimeCall *const tables[] = {
        allocation_calls, attribute_calls, copy_calls,    device_calls, error_calls,
        function_calls,   launch_calls,    pinning_calls, stream_calls, texture_calls,
    };
    for (int i = 0; i < COUNT_OF(tables); i++)
        for (const RuntimeCall *call = tables[i]; call->name; call++)
            if (string_equal(call->name, name))
                return call;
    return NULL;
}

CudaError runtime_serve(Runtime *runtime, const RuntimeCall *call, const TrapRequest *request)
{
    Host *host = &runtime->hardware->host;
    assert(!request->warp); /* A kernel's call is refused before it gets here. */
    runtime->call_name = call->name;
    span_assign(&host->call_span, request->span);
    if (host->running != &host->main && (!call->needs_no_device || call->waits))
        return refuse(runtime, CUDA_NOT_PERMITTED, "a stream's callback may not call CUDA");
    CudaError sticky = current_gpu(runtime->hardware)->sticky_error;
    if (sticky && !call->needs_no_device)
        return runtime->last_error = sticky;
    return call->run(runtime, request->arguments);
}
