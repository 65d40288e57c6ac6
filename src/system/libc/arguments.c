/* How the library's functions take arguments and give results. A variadic call's extra arguments
 * lie in the caller's memory, each in a cell of 8 bytes. */
#include "system/libc/libc.h"

/* 0 for an argument that the call leaves out, as strtod does with the base. */
uint64_t libc_argument(const ServiceCall *call, int index)
{
    const TrapRequest *request = call->request;
    return index < request->instruction->argument_count ? request->arguments[index] : 0;
}

void libc_return(ServiceCall *call, int64_t value)
{
    call->request->result = (uint64_t)value;
}

void libc_return_int(ServiceCall *call, int value)
{
    call->request->result = (uint32_t)value;
}

void libc_return_double(ServiceCall *call, double value)
{
    memcpy(&call->request->result, &value, sizeof value);
}

bool libc_has_faulted(const ServiceCall *call)
{
    return call->request->fault->kind != FAULT_NONE;
}

uint64_t libc_next_cell(ServiceCall *call, Address *cells)
{
    uint64_t cell = 0;
    if (!libc_has_faulted(call))
        service_read(call, *cells, &cell, sizeof cell);
    *cells += sizeof cell;
    return cell;
}

int libc_read_length(const char **format)
{
    const char *start = *format;
    *format += strspn(start, "hlLqjzt");
    /* Sizes are those of 64-bit Linux, where every long type has 8 bytes. */
    if (*format == start)
        return 4;
    return *start != 'h' ? 8 : start[1] == 'h' ? 1 : 2;
}

void libc_spend(ServiceCall *call, double instructions)
{
    if (!call->request->warp)
        service_spend(call,
                      instructions / call->hardware->options->machine->host.instructions_per_us);
}
