/* Builds the hardware, counts its work, and stops it at a fault. */
#include "system/hardware/hardware.h"

#include "base/message.h"

Hardware *hardware_new(Heap *heap, const SystemOptions *options)
{
    const Machine *machine = options->machine;
    assert(machine->gpu_count >= 1 && machine->gpu_count <= MAX_GPUS);
    Hardware *hardware = heap_allocate(heap, sizeof *hardware);
    hardware->options = options;
    hardware->heap = heap;
    hardware->now = NONE;
    hardware->memory = memory_new(heap, options->program, machine->gpu_count, options->sanitize);
    if (options->sanitize)
        hardware->sanitizer = sanitizer_new(heap, options->program, hardware->memory);
    for (int i = 0; i < machine->gpu_count; i++) {
        Device *device = &hardware->devices[i];
        device->executor = executor_new(heap, options->program, &machine->gpu, hardware->memory, i);
        if (hardware->sanitizer)
            sanitizer_watch_gpu(hardware->sanitizer, device->executor);
        device->gpu = gpu_new(device->executor);
        gpu_set_limits(device->gpu, options->max_launch_cycles, options->max_instructions);
    }
    hardware->host.main.is_running = true;
    hardware->host.running = &hardware->host.main;
    return hardware;
}

int64_t hardware_instructions(const Hardware *hardware)
{
    int64_t count = hardware->work.host_instructions;
    for (int i = 0; i < hardware->options->machine->gpu_count; i++)
        count += hardware->devices[i].executor->instructions;
    return count;
}

int64_t hardware_timed_instructions(const Hardware *hardware)
{
    const WorkDone *work = &hardware->work;
    return hardware_instructions(hardware) - work->host_instructions - work->fast_instructions;
}

void host_spend(Hardware *hardware, double microseconds)
{
    hardware->host.running->clock += microseconds * hardware->options->machine->gpu.clock_mhz;
}

void describe_fault(Hardware *hardware, Fault *fault, FaultKind kind, Span span, const char *format,
                    va_list arguments)
{
    Message *message = message_new_list(format, arguments);
    size_t size = message_size(message);
    fault_raise(fault, kind, REASON_TOLD, span)->text =
        memcpy(heap_allocate(hardware->heap, size), message, size);
    free(message);
}

void hardware_record_fault(Hardware *hardware, const Fault *fault)
{
    Fault *first = &hardware->fault;
    if (first->kind != FAULT_NONE)
        return;
    memcpy(first, fault, sizeof *first);
    first->cycle = hardware->is_mid_cycle ? this_cycle(hardware) : MAXIMUM(hardware->now, 0);
}

void hardware_stop(Hardware *hardware, FaultKind kind, Span span, const char *format, ...)
{
    Fault fault;
    va_list arguments;
    va_start(arguments, format);
    describe_fault(hardware, &fault, kind, span, format, arguments);
    va_end(arguments);
    hardware_record_fault(hardware, &fault);
    hardware->is_stopping = true;
    hardware->exit_status = 1;
}

void hardware_check_memory(Hardware *hardware, Span span)
{
    const Memory *memory = hardware->memory;
    if (memory_is_full(memory) || !heap_has_room(hardware->heap, 0))
        hardware_stop(hardware, FAULT_LIMIT, span,
                      "the program's memory has reached the limit of %zu MiB that warpstep can "
                      "simulate on this computer",
                      memory_limit_mib(memory));
}
