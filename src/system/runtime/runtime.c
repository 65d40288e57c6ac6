/* Finding the runtime's calls, handing back their results, and the calls about errors. */
#include "system/runtime/runtime.h"

Runtime *runtime_new(Heap *heap)
{
    /* An H100's limits: the stack, printf's buffer, malloc's heap, and so on. */
    static const Runtime fresh = {.settings = {1024, 8650752, 8 << 20, 2, 2048, 64}};
    return memcpy(heap_allocate(heap, sizeof fresh), &fresh, sizeof fresh);
}

const RuntimeCall *runtime_call_named(const char *name)
{
    const RuntimeCall *const tables[] = {
        allocation_calls, copy_calls,    stream_calls,  device_calls,
        function_calls,   pinning_calls, texture_calls, error_calls,
    };
    for (int i = 0; i < COUNT_OF(tables); i++)
        for (const RuntimeCall *call = tables[i]; call->name; call++)
            if (string_equal(call->name, name))
                return call;
    return NULL;
}

CudaError give(System *system, Address to, const void *value, size_t size)
{
    if (!to)
        return refuse(system, CUDA_INVALID_VALUE,
                      "the pointer for its result is NULL; is an & missing?");
    bool is_written = host_lane_write(system->state->running_thread->lane, to, value, size);
    return is_written ? CUDA_SUCCESS : CUDA_INVALID_VALUE;
}

CudaError give_word(System *system, Address to, uint64_t value)
{
    return give(system, to, &value, sizeof value);
}

CudaError give_int(System *system, Address to, int value)
{
    return give(system, to, &value, sizeof value);
}

/* Asking for an error, or for its words, shows that the program has seen the latest one. */
static void notice_failure(System *system, int code)
{
    State *state = system->state;
    if (state->failures.count == 0)
        return;
    Activity *latest = *array_last(&state->failures);
    latest->is_noticed |= string_equal(latest->error, cuda_error_name(code));
}

static CudaError peek_at_last_error(System *system, const uint64_t *arguments)
{
    (void)arguments;
    notice_failure(system, (int)system->state->last_error);
    return system->state->last_error;
}

static CudaError get_last_error(System *system, const uint64_t *arguments)
{
    CudaError error = peek_at_last_error(system, arguments);
    system->state->last_error = CUDA_SUCCESS;
    return error;
}

static Address text_address(System *system, const char *text)
{
    Runtime *runtime = system->state->runtime;
    array_each (known, &runtime->error_texts)
        if (known->text == text)
            return known->address;
    Address address = runtime_allocate(system, MEMORY_HOST, 0, strlen(text) + 1);
    memory_write(system->state->memory, 0, address, text, strlen(text) + 1);
    heap_push(system->heap, &runtime->error_texts, (ErrorText){text, address});
    return address;
}

/* (const char **text, int code, bool wants_name) */
static CudaError describe_error(System *system, const uint64_t *arguments)
{
    int code = (int)arguments[1];
    const char *text = arguments[2] ? cuda_error_name(code) : cuda_error_words(code);
    notice_failure(system, code);
    return give_word(system, arguments[0], text_address(system, text));
}

/* (const char *call, int code, const char *problem): a refusal that the header has decided on. */
static CudaError refuse_for_header(System *system, const uint64_t *arguments)
{
    ServiceCall call = {system, host_lane_trap(system->state->running_thread->lane)};
    Text name = {0};
    Text problem = {0};
    if (service_read_string(&call, arguments[0], &name) &&
        service_read_string(&call, arguments[2], &problem)) {
        system->state->call_name = heap_string(system->heap, text_string(&name));
        refuse(system, (CudaError)arguments[1], "%s", text_string(&problem));
    }
    text_free(&name);
    text_free(&problem);
    return (CudaError)arguments[1];
}

const RuntimeCall error_calls[] = {
    {"cudaGetLastError", get_last_error, true},
    {"cudaPeekAtLastError", peek_at_last_error, true},
    {"cudaGetErrorString", describe_error, true},
    {"__refuse", refuse_for_header, true},
    {0},
};
