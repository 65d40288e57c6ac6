/* Checking a call's arguments, refusing it, and handing back its results. */
#include "system/runtime/call.h"

#include "system/streams/queue.h"

/* A call that fails in a loop is worth showing only so many times. */
enum { MAX_FAILURES = 1000 };

CudaError refuse(Runtime *runtime, CudaError error, const char *format, ...)
{
    Hardware *hardware = runtime->hardware;
    runtime->last_error = error;
    bool is_work = !string_starts_with(runtime->call_name, "cuda") ||
                   string_starts_with(runtime->call_name, "cudaMem");
    if (hardware->sanitizer && is_work)
        sanitizer_note_lost_work(hardware->sanitizer);
    if (runtime->failures.count == MAX_FAILURES)
        return error;
    va_list arguments;
    va_start(arguments, format);
    Message *cause = message_new_list(format, arguments);
    va_end(arguments);

    Heap *heap = hardware->heap;
    Activity *failure = heap_allocate(heap, sizeof *failure);
    activity_begin(runtime->streams, failure, ACTIVITY_FAILURE, hardware->host.current_device);
    span_assign(&failure->span, hardware->host.call_span);
    failure->called = failure->returned = this_cycle(hardware);
    failure->start = failure->moving = failure->end = this_cycle(hardware);
    failure->call = runtime->call_name;
    failure->error = cuda_error_name((int)error);
    failure->cause = memcpy(heap_allocate(heap, message_size(cause)), cause, message_size(cause));
    heap_push(heap, &runtime->failures, failure);
    free(cause);
    return error;
}

CudaError give(Runtime *runtime, Address to, const void *value, size_t size)
{
    if (!to)
        return refuse(runtime, CUDA_INVALID_VALUE,
                      "the pointer for its result is NULL; is an & missing?");
    bool is_written = host_lane_write(runtime->hardware->host.running->lane, to, value, size);
    return is_written ? CUDA_SUCCESS : CUDA_INVALID_VALUE;
}

CudaError give_word(Runtime *runtime, Address to, uint64_t value)
{
    return give(runtime, to, &value, sizeof value);
}

CudaError give_int(Runtime *runtime, Address to, int value)
{
    return give(runtime, to, &value, sizeof value);
}

CudaError check_device(Runtime *runtime, int device)
{
    int count = runtime->machine->gpu_count;
    if (device >= 0 && device < count)
        return CUDA_SUCCESS;
    return refuse(runtime, CUDA_INVALID_DEVICE, "there is no GPU %d: this machine has %d, from 0",
                  device, count);
}

const Function *function_at(Runtime *runtime, Address address, FunctionKind kind)
{
    const Program *program = runtime->hardware->options->program;
    /* A pointer to a function is its index, counted from the start of the code's window. */
    uint64_t index = address - WINDOW_CODE;
    if (index < (uint64_t)program->functions.count && program->functions.items[index].kind == kind)
        return &program->functions.items[index];
    if (kind == FUNCTION_KERNEL)
        refuse(runtime, CUDA_INVALID_FUNCTION, "it needs a __global__ function");
    else
        refuse(runtime, CUDA_INVALID_VALUE, "it needs a host function");
    return NULL;
}
