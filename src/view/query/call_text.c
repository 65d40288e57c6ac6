/* Writes commands and buffers as calls to the runtime. */
#include "view/query/call_text.h"

#include "base/short_string.h"

#include <inttypes.h>

static void append_value(const DataType *type, const void *bytes, Text *out)
{
    uint64_t bits = 0;
    memcpy(&bits, bytes, MINIMUM(type->size, sizeof bits));
    value_format(type->value, bits, out);
}

static ShortString bytes_text(uint64_t bytes)
{
    for (int shift = 30; shift > 0; shift -= 10)
        if (bytes > 0 && bytes % (UINT64_C(1) << shift) == 0)
            return short_format("%" PRIu64 " << %d", bytes >> shift, shift);
    return short_format("%" PRIu64, bytes);
}

static ShortString place_text(const Script *script, Place place)
{
    const Buffer *buffer = &script->buffers.items[place.buffer];
    return place.offset == 0
               ? short_format("%s", buffer->name)
               : short_format("%s + %" PRIu64, buffer->name, place.offset / buffer->element->size);
}

static ShortString shape_text(Dim3 size)
{
    return size.z > 1   ? short_format("dim3(%u, %u, %u)", size.x, size.y, size.z)
           : size.y > 1 ? short_format("dim3(%u, %u)", size.x, size.y)
                        : short_format("%u", size.x);
}

static void append_launch(const Script *script, const Function *kernel, const Command *command,
                          Text *out)
{
    text_format(out, "%s<<<%s, %s", kernel->full_name, shape_text(command->grid).text,
                shape_text(command->block).text);
    if (command->dynamic_shared_bytes > 0 || command->stream > 0)
        text_format(out, ", %d", command->dynamic_shared_bytes);
    if (command->stream > 0)
        text_format(out, ", stream%d", command->stream);
    text_append(out, ">>>(");
    for (int i = 0; i < kernel->parameters.count; i++) {
        const Parameter *parameter = &kernel->parameters.items[i];
        const ScriptArgument *argument = &command->arguments[i];
        text_append(out, i > 0 ? ", " : "");
        if (argument->kind == ARGUMENT_VALUE) {
            text_format(out, "/* %s */ ", parameter->name);
            append_value(parameter->type, argument->value, out);
        } else {
            text_append(out, place_text(script, argument->place).text);
        }
    }
    text_append(out, ");");
}

static const char *side_of(const Buffer *buffer)
{
    return buffer->kind == MEMORY_HOST || buffer->kind == MEMORY_PINNED ? "Host" : "Device";
}

static void append_copy(const Script *script, const Command *command, Text *out)
{
    const Buffer *to = &script->buffers.items[command->to.buffer];
    const Buffer *from = &script->buffers.items[command->from.buffer];
    ShortString target = place_text(script, command->to);
    ShortString origin = place_text(script, command->from);
    const char *async = command->is_async ? "Async" : "";
    if (to->kind == MEMORY_DEVICE && from->kind == MEMORY_DEVICE && to->device != from->device)
        text_format(out, "cudaMemcpyPeer%s(%s, %d, %s, %d, %s", async, target.text, to->device,
                    origin.text, from->device, bytes_text(command->bytes).text);
    else
        text_format(out, "cudaMemcpy%s(%s, %s, %s, cudaMemcpy%sTo%s", async, target.text,
                    origin.text, bytes_text(command->bytes).text, side_of(from), side_of(to));
    if (command->stream > 0)
        text_format(out, ", stream%d", command->stream);
    text_append(out, ");");
}

void command_call_text(const Script *script, const Program *program, const Command *command,
                       Text *out)
{
    switch (command->kind) {
    case COMMAND_COPY: append_copy(script, command, out); break;
    case COMMAND_LAUNCH:
        append_launch(script, &program->functions.items[command->kernel], command, out);
        break;
    case COMMAND_SYNCHRONIZE:
        if (command->stream == NONE)
            text_append(out, "cudaDeviceSynchronize();");
        else
            text_format(out, "cudaStreamSynchronize(%s%d);", command->stream > 0 ? "stream" : "",
                        command->stream);
        break;
    case COMMAND_SET_DEVICE: text_format(out, "cudaSetDevice(%d);", command->device); break;
    case COMMAND_ENABLE_PEER:
        text_format(out, "cudaDeviceEnablePeerAccess(%d, 0);", command->device);
        break;
    case COMMAND_PREFETCH:
        text_format(out, "cudaMemPrefetchAsync(%s, %s, %s);", place_text(script, command->to).text,
                    bytes_text(command->bytes).text,
                    command->device == NONE ? "cudaCpuDeviceId"
                                            : short_format("%d", command->device).text);
        break;
    /* The runtime has no call for these two, so they are written as the program's own. */
    case COMMAND_HOST_TOUCH:
        text_format(out, "use_on_host(%s, %s);", place_text(script, command->to).text,
                    bytes_text(command->bytes).text);
        break;
    case COMMAND_EMPTY_CACHES: text_append(out, "empty_caches();"); break;
    }
}

void buffer_allocation_text(const Buffer *buffer, Text *out)
{
    ShortString bytes = bytes_text(buffer->count * buffer->element->size);
    const char *suffix = buffer->kind == MEMORY_PINNED    ? "Host"
                         : buffer->kind == MEMORY_MANAGED ? "Managed"
                                                          : "";
    if (buffer->kind == MEMORY_HOST)
        text_format(out, "%s = (%s *)malloc(%s);", buffer->name, buffer->element->name, bytes.text);
    else
        text_format(out, "cudaMalloc%s(&%s, %s);", suffix, buffer->name, bytes.text);
}

void buffer_contents_text(const Buffer *buffer, uint64_t first, int count, Text *out)
{
    static const uint64_t zero = 0;
    uint64_t end = MINIMUM(buffer->count, first + (uint64_t)count);
    text_format(out, "%s = {%s", buffer->name, first > 0 ? "..., " : "");
    for (uint64_t i = first; i < end; i++) {
        const char *initial = buffer->initial;
        text_append(out, i > first ? ", " : "");
        append_value(buffer->element,
                     initial ? (const void *)(initial + i * buffer->element->size) : &zero, out);
    }
    text_append(out, end < buffer->count ? ", ...}" : "}");
}
