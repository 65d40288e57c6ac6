/* Positions in a grid, and the records of faults. */
#include "gpu/launch.h"

#include <stdio.h>

uint64_t dim3_volume(Dim3 size)
{
    return (uint64_t)size.x * size.y * size.z;
}

Dim3 dim3_position(Dim3 size, uint64_t index)
{
    return (Dim3){index % size.x, index / size.x % size.y, index / size.x / size.y};
}

void fault_raise(Fault *fault, FaultKind kind, Span span, const char *format, ...)
{
    memset(fault, 0, sizeof *fault);
    fault->kind = kind;
    span_assign(&fault->span, span);
    fault->sm = NONE;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault->message, sizeof fault->message, format, arguments);
    va_end(arguments);
}

static void append_position(Dim3 size, uint64_t index, Text *out)
{
    Dim3 at = dim3_position(size, index);
    if (size.z > 1)
        text_format(out, "(%u, %u, %u)", at.x, at.y, at.z);
    else if (size.y > 1)
        text_format(out, "(%u, %u)", at.x, at.y);
    else
        text_format(out, "%u", at.x);
}

void launch_name_thread(const Launch *launch, uint64_t block, int thread, Text *out)
{
    text_append(out, "thread ");
    append_position(launch->block, thread, out);
    text_append(out, " of block ");
    append_position(launch->grid, block, out);
}
