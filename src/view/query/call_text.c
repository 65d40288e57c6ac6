/* Writes commands and buffers as calls to the runtime. */
#include "view/query/call_text.h"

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
            return short_format("%" PRIu64 "%s << %d", bytes >> shift,
                                bytes > INT32_MAX ? "ull" : "", shift);
    return short_format("%" PRIu64, bytes);
}

/* Buffers are named after their kind or a parameter, so several may have one name. Those are
 * numbered. */
static ShortString name_of(const Script *script, const Buffer *buffer)
{
    int namesakes = 0, number = 0;
    array_each (other, &script->buffers) {
        namesakes += string_equal(other->name, buffer->name);
        number = other == buffer ? namesakes : number;
    }
    return namesakes > 1 ? short_format("%s_%d", buffer->name, number - 1)
                         : short_format("%s", buffer->name);
}

static void append_place(const Script *script, Place place, Text *out)
{
    const Buffer *buffer = &script->buffers.items[place.buffer];
    text_append(out, name_of(script, buffer).text);
    if (place.offset != 0)
        text_format(out, " + %" PRIu64, place.offset / buffer->element->size);
}

static void append_argument(const Script *script, const Parameter *parameter,
                            const ScriptArgument *argument, Text *out)
{
    if (argument->kind == ARGUMENT_VALUE) {
        text_format(out, "/* %s */ ", parameter->name);
        append_value(parameter->type, argument->value, out);
    } else {
        append_place(script, argument->place, out);
    }
}

static ShortString stream_text(const CallSpelling *spelling, int stream)
{
    return short_format(stream > 0 ? spelling->stream : "%d", stream);
}

ShortString launch_shape_text(Dim3 size)
{
    return size.z > 1   ? short_format("dim3(%u, %u, %u)", size.x, size.y, size.z)
           : size.y > 1 ? short_format("dim3(%u, %u)", size.x, size.y)
                        : short_format("%u", size.x);
}

static void append_launch(const Script *script, const Function *kernel, const Command *command,
                          const CallSpelling *spelling, Text *out)
{
    text_format(out, "%s<<<%s, %s", kernel->full_name, launch_shape_text(command->grid).text,
                launch_shape_text(command->block).text);
    if (command->dynamic_shared_bytes > 0 || command->stream > 0)
        text_format(out, ", %d", command->dynamic_shared_bytes);
    if (command->stream > 0)
        text_format(out, ", %s", stream_text(spelling, command->stream).text);
    text_append(out, ">>>(");
    for (int i = 0; i < kernel->parameters.count; i++) {
        text_append(out, i > 0 ? ", " : "");
        spelling->argument(script, &kernel->parameters.items[i], &command->arguments[i], out);
    }
    text_append(out, ")");
}

static ShortString copy_kind_text(const Buffer *from, const Buffer *to)
{
    if (from->kind == MEMORY_MANAGED || to->kind == MEMORY_MANAGED)
        return short_format("cudaMemcpyDefault");
    return short_format("cudaMemcpy%sTo%s", from->kind == MEMORY_DEVICE ? "Device" : "Host",
                        to->kind == MEMORY_DEVICE ? "Device" : "Host");
}

static void append_copy(const Script *script, const Command *command, const CallSpelling *spelling,
                        Text *out)
{
    const Buffer *to = &script->buffers.items[command->to.buffer];
    const Buffer *from = &script->buffers.items[command->from.buffer];
    bool is_peer =
        to->kind == MEMORY_DEVICE && from->kind == MEMORY_DEVICE && to->device != from->device;
    text_format(out, "cudaMemcpy%s%s(", is_peer ? "Peer" : "", command->is_async ? "Async" : "");
    spelling->place(script, command->to, out);
    text_format(out, is_peer ? ", %d, " : ", ", to->device);
    spelling->place(script, command->from, out);
    if (is_peer)
        text_format(out, ", %d, %s", from->device, bytes_text(command->bytes).text);
    else
        text_format(out, ", %s, %s", bytes_text(command->bytes).text,
                    copy_kind_text(from, to).text);
    if (command->is_async && command->stream > 0)
        text_format(out, ", %s", stream_text(spelling, command->stream).text);
    text_append(out, ")");
}

void command_spell(const Script *script, const Program *program, const Command *command,
                   const CallSpelling *spelling, Text *out)
{
    switch (command->kind) {
    case COMMAND_COPY: append_copy(script, command, spelling, out); break;
    case COMMAND_LAUNCH:
        append_launch(script, &program->functions.items[command->kernel], command, spelling, out);
        break;
    case COMMAND_SYNCHRONIZE:
        if (command->stream == NONE)
            text_append(out, "cudaDeviceSynchronize()");
        else
            text_format(out, "cudaStreamSynchronize(%s)",
                        stream_text(spelling, command->stream).text);
        break;
    case COMMAND_SET_DEVICE: text_format(out, "cudaSetDevice(%d)", command->device); break;
    case COMMAND_ENABLE_PEER:
        text_format(out, "cudaDeviceEnablePeerAccess(%d, 0)", command->device);
        break;
    case COMMAND_PREFETCH:
        text_append(out, "cudaMemPrefetchAsync(");
        spelling->place(script, command->to, out);
        text_format(out, ", %s, ", bytes_text(command->bytes).text);
        text_format(out, command->device == NONE ? "cudaCpuDeviceId)" : "%d)", command->device);
        break;
    /* The runtime has no call for these two, so they are written as the program's own. */
    case COMMAND_HOST_TOUCH:
        text_append(out, "use_on_host(");
        spelling->place(script, command->to, out);
        text_format(out, ", %s)", bytes_text(command->bytes).text);
        break;
    case COMMAND_EMPTY_CACHES: text_append(out, "empty_caches()"); break;
    }
}

void command_call_text(const Script *script, const Program *program, const Command *command,
                       Text *out)
{
    static const CallSpelling readable = {
        .place = append_place, .argument = append_argument, .stream = "stream%d"};
    command_spell(script, program, command, &readable, out);
    text_append(out, ";");
}

void buffer_allocation_text(const Script *script, const Buffer *buffer, Text *out)
{
    ShortString name = name_of(script, buffer);
    ShortString bytes = bytes_text(buffer->count * buffer->element->size);
    const char *suffix = buffer->kind == MEMORY_PINNED    ? "Host"
                         : buffer->kind == MEMORY_MANAGED ? "Managed"
                                                          : "";
    if (buffer->symbol != NONE)
        text_format(out, "extern %s %s[];", buffer->element->name, name.text);
    else if (buffer->kind == MEMORY_HOST)
        text_format(out, "%s = (%s *)malloc(%s);", name.text, buffer->element->name, bytes.text);
    else
        text_format(out, "cudaMalloc%s(&%s, %s);", suffix, name.text, bytes.text);
    if (buffer->device > 0)
        text_format(out, " // GPU %d", buffer->device);
}

void buffer_contents_text(const Script *script, const Buffer *buffer, uint64_t first, int count,
                          Text *out)
{
    static const uint64_t zero = 0;
    uint64_t end = MINIMUM(buffer->count, first + (uint64_t)count);
    text_format(out, "%s = {%s", name_of(script, buffer).text, first > 0 ? "..., " : "");
    for (uint64_t i = first; i < end; i++) {
        const char *initial = buffer->initial;
        text_append(out, i > first ? ", " : "");
        append_value(buffer->element,
                     initial ? (const void *)(initial + i * buffer->element->size) : &zero, out);
    }
    text_append(out, end < buffer->count ? ", ...}" : "}");
}
