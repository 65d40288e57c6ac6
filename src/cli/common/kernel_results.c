/* What `run --kernel` prints: the launch as it was made, and what it left in each buffer. */
#include "cli/common/kernel_call.h"

#include "view/query/call_text.h"

#include <inttypes.h>

/* Of a buffer's values, this many are shown from its start, and as many from its end. */
enum { SHOWN_VALUES = 8 };

static void describe_object(const uint8_t *bytes, const DataType *type, Text *out)
{
    if (type->kind == DATA_SCALAR || type->kind == DATA_POINTER) {
        uint64_t bits = 0;
        int spare = 32 - 8 * (int)type->size;
        memcpy(&bits, bytes, type->size);
        if (spare > 0 && value_is_signed(type->value))
            bits = (uint32_t)((int32_t)(bits << spare) >> spare);
        value_format(type->value, bits, out);
        return;
    }
    text_append(out, "{");
    for (uint64_t i = 0; type->kind == DATA_ARRAY && i < MINIMUM(type->count, SHOWN_VALUES); i++) {
        text_append(out, i ? ", " : "");
        describe_object(bytes + i * type->element->size, type->element, out);
    }
    array_each (member, &type->members) {
        text_append(out, member != type->members.items ? ", " : "");
        describe_object(bytes + member->offset, member->type, out);
    }
    text_append(out, type->count > SHOWN_VALUES ? ", ...}" : "}");
}

static void describe_buffer(const System *system, int index, Text *out)
{
    const Buffer *buffer = &system_options(system)->script->buffers.items[index];
    uint64_t size = buffer->count * buffer->element->size;
    uint8_t *bytes = allocate(size + 1);
    memory_read(system_memory(system), 0, system_buffer_address(system, index), bytes, size);
    text_format(out, "%s %s[%" PRIu64 "]%s:", buffer->element->name, buffer->name, buffer->count,
                memcmp(bytes, buffer->initial, size) == 0 ? ", unchanged" : "");
    for (uint64_t i = 0; i < buffer->count; i++) {
        if (i == SHOWN_VALUES && buffer->count > 4 * (uint64_t)SHOWN_VALUES) {
            text_append(out, " ...");
            i = buffer->count - SHOWN_VALUES;
        }
        text_append(out, " ");
        describe_object(bytes + i * buffer->element->size, buffer->element, out);
    }
    text_append(out, "\n");
    free(bytes);
}

void kernel_call_describe(const System *system, Text *out)
{
    const SystemOptions *options = system_options(system);
    const Command *launch = options->script->commands.items;
    const Function *kernel = &options->program->functions.items[launch->kernel];
    text_format(out, "%s<<<%s, %s", kernel->full_name, launch_shape_text(launch->grid).text,
                launch_shape_text(launch->block).text);
    if (launch->dynamic_shared_bytes)
        text_format(out, ", %d", launch->dynamic_shared_bytes);
    text_append(out, ">>>(");
    for (int i = 0; i < kernel->parameters.count; i++) {
        const Parameter *parameter = &kernel->parameters.items[i];
        text_format(out, "%s%s", i ? ", " : "", parameter->name);
        if (launch->arguments[i].kind == ARGUMENT_VALUE) {
            text_append(out, " = ");
            describe_object(launch->arguments[i].value, parameter->type, out);
        }
    }
    text_append(out, ")\n");
    for (int i = 0; i < options->script->buffers.count; i++)
        describe_buffer(system, i, out);
}
