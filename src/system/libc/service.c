/* The caller of a service is a host thread or one lane of a warp. Its memory is reached as its own
 * loads and stores reach it, with the same checks and the same faults. */
#include "system/libc/service.h"

#include "sanitizer/operations.h"

void service_note_access(ServiceCall *call, Address start, uint64_t size, bool is_write)
{
    Sanitizer *sanitizer = call->hardware->sanitizer;
    if (sanitizer && !call->request->warp)
        host_stretch_add_bytes(sanitizer, call->request->span, start, size, is_write);
}

bool service_fetch(ServiceCall *call, Address from, void *bytes, uint64_t size)
{
    const TrapRequest *request = call->request;
    service_note_access(call, from, size, false);
    if (!request->warp)
        return host_lane_read(call->hardware->host.running->lane, from, bytes, size);
    return warp_load(call->hardware->devices[call->device].executor, request->warp, request->lane,
                     from, bytes, size);
}

bool service_read(ServiceCall *call, Address from, void *bytes, uint64_t size)
{
    Hardware *hardware = call->hardware;
    if (!service_fetch(call, from, bytes, size))
        return false;
    if (hardware->sanitizer && !call->request->warp)
        sanitizer_check_value(hardware->sanitizer, hardware->host.running->lane, from, size);
    return true;
}

void service_use_buffer(ServiceCall *call, Address start, uint64_t size)
{
    Hardware *hardware = call->hardware;
    if (hardware->sanitizer && !call->request->warp)
        sanitizer_check_buffer(hardware->sanitizer, hardware->host.running->lane, start, size);
}

bool service_write(ServiceCall *call, Address to, const void *bytes, uint64_t size)
{
    const TrapRequest *request = call->request;
    service_note_access(call, to, size, true);
    if (!request->warp)
        return host_lane_write(call->hardware->host.running->lane, to, bytes, size);
    return warp_store(call->hardware->devices[call->device].executor, request->warp, request->lane,
                      to, bytes, size);
}

bool service_read_string(ServiceCall *call, Address from, Text *out)
{
    for (char byte = 0; service_read(call, from++, &byte, 1); text_append_bytes(out, &byte, 1))
        if (byte == '\0')
            return true;
    return false;
}

void service_fault(ServiceCall *call, FaultKind kind, const char *format, ...)
{
    const TrapRequest *request = call->request;
    Fault *fault = request->fault;
    /* The first fault is the cause; later ones only follow from it. In a kernel, the executor adds
     * the thread once the service has returned. */
    if (fault->kind != FAULT_NONE)
        return;
    va_list arguments;
    va_start(arguments, format);
    describe_fault(call->hardware, fault, kind, request->span, format, arguments);
    va_end(arguments);
}

void service_exit(ServiceCall *call, int status)
{
    /* A process's status has 8 bits. */
    call->hardware->exit_status = status & 0xff;
    call->hardware->host.main.is_running = false;
    /* What is still queued runs to its end, so that it can be seen on the timeline. */
    call->hardware->is_stopping |= call->hardware->host.running != &call->hardware->host.main;
}

double service_microseconds(ServiceCall *call)
{
    return call->hardware->host.running->clock / call->hardware->options->machine->gpu.clock_mhz;
}

void service_spend(ServiceCall *call, double microseconds)
{
    if (!call->request->warp)
        host_spend(call->hardware, microseconds);
}
