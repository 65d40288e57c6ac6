/* The calls about errors. They also note that the program has looked at one, since an error that
 * it ignores earns a warning. */
#include "system/libc/service.h"
#include "system/runtime/call.h"

/* Asking for an error, or for its words, shows that the program has seen the latest one. */
static void notice_failure(Runtime *runtime, int code)
{
    if (runtime->failures.count == 0)
        return;
    Activity *latest = *array_last(&runtime->failures);
    latest->is_noticed |= string_equal(latest->error, cuda_error_name(code));
}

static CudaError peek_at_last_error(Runtime *runtime, const uint64_t *arguments)
{
    (void)arguments;
    notice_failure(runtime, (int)runtime->last_error);
    return runtime->last_error;
}

static CudaError get_last_error(Runtime *runtime, const uint64_t *arguments)
{
    CudaError error = peek_at_last_error(runtime, arguments);
    runtime->last_error = CUDA_SUCCESS;
    return error;
}

/* The program may keep the pointer for ever, so each text is placed in its memory once. */
static Address text_address(Runtime *runtime, const char *text)
{
    array_each (known, &runtime->error_texts)
        if (known->text == text)
            return known->address;
    Address address = runtime_allocate(runtime, MEMORY_HOST, 0, strlen(text) + 1);
    memory_write(runtime->hardware->memory, 0, address, text, strlen(text) + 1);
    heap_push(runtime->hardware->heap, &runtime->error_texts,
              (ErrorText){.text = text, .address = address});
    return address;
}

/* (const char **text, int code, bool wants_name) */
static CudaError describe_error(Runtime *runtime, const uint64_t *arguments)
{
    int code = (int)arguments[1];
    const char *text = arguments[2] ? cuda_error_name(code) : cuda_error_words(code);
    notice_failure(runtime, code);
    return give_word(runtime, arguments[0], text_address(runtime, text));
}

/* (const char *call, int code, const char *problem): a refusal that the header has decided on. */
static CudaError refuse_for_header(Runtime *runtime, const uint64_t *arguments)
{
    Hardware *hardware = runtime->hardware;
    ServiceCall call = {.hardware = hardware,
                        .request = host_lane_trap(hardware->host.running->lane)};
    Text name = {0};
    Text problem = {0};
    if (service_read_string(&call, arguments[0], &name) &&
        service_read_string(&call, arguments[2], &problem)) {
        runtime->call_name = heap_string(hardware->heap, text_string(&name));
        refuse(runtime, (CudaError)arguments[1], "%s", text_string(&problem));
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
