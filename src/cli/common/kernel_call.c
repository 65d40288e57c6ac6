/* Turns --kernel and its options into a script. What is not given follows from the launch's size:
 * a pointer gets one element for each thread, an integer the number of threads, a float 1. */
#include "cli/common/kernel_call.h"

#include "base/suggest.h"

#include <ctype.h>
#include <errno.h>

enum {
    DEFAULT_BLOCK = 32,
    /* A buffer's first content is built in our own memory. */
    MAX_BUFFER_BYTES = 1 << 30,
};

typedef enum { FILL_INDEX, FILL_ZEROS, FILL_ONES, FILL_RANDOM, FILL_LIST } Fill;
static const char *const fill_names[] = {"index", "zeros", "ones", "random"};

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    Script *script;
    const Function *kernel;
    uint64_t threads;
} KernelCall;

/* Gives each scalar of an object its value, in order. */
typedef struct {
    Fill fill;
    const char *list; /* What is left of it. */
    uint64_t index, random;
    bool has_failed;
} Filler;

static void store(uint8_t *to, ValueType type, double real, uint64_t integer)
{
    float single = (float)real;
    const void *from = type == VALUE_F32   ? (void *)&single
                       : type == VALUE_F64 ? (void *)&real
                                           : &integer;
    memcpy(to, from, (size_t)value_bytes(type));
}

static bool fits(uint64_t integer, bool is_negative, ValueType type)
{
    int bits = 8 * value_bytes(type) - value_is_signed(type);
    uint64_t size = is_negative ? -integer - 1 : integer;
    return (!is_negative || value_is_signed(type)) && (bits == 64 || size >> bits == 0);
}

static void read_from_list(Filler *filler, uint8_t *to, ValueType type)
{
    char *end = NULL;
    double real = 0;
    uint64_t integer = 0;
    errno = 0;
    if (value_is_float(type)) {
        real = strtod(filler->list, &end);
        end += end != filler->list && *end == 'f';
    } else {
        integer = strtoull(filler->list, &end, 0);
        filler->has_failed |= errno || !fits(integer, integer && *filler->list == '-', type);
    }
    filler->has_failed |= end == filler->list || (*end && *end != ',');
    filler->list = end + (*end == ',');
    store(to, type, real, integer);
}

static void fill_scalar(Filler *filler, uint8_t *to, ValueType type)
{
    uint64_t whole = filler->fill == FILL_INDEX ? filler->index++ : filler->fill == FILL_ONES;
    if (filler->fill == FILL_LIST) {
        read_from_list(filler, to, type);
    } else if (filler->fill == FILL_RANDOM) {
        /* Knuth's linear congruential generator for MMIX. */
        filler->random = filler->random * 6364136223846793005U + 1442695040888963407U;
        store(to, type, (double)(filler->random >> 40) / (1 << 24), (filler->random >> 33) % 100);
    } else {
        store(to, type, (double)whole, whole);
    }
}

static void fill_object(Filler *filler, uint8_t *to, const DataType *type)
{
    if (type->kind == DATA_SCALAR)
        fill_scalar(filler, to, type->value);
    for (uint64_t i = 0; type->kind == DATA_ARRAY && i < type->count; i++)
        fill_object(filler, to + i * type->element->size, type->element);
    array_each (member, &type->members)
        fill_object(filler, to + member->offset, member->type);
}

/* buffer = count [":" fill] | value "," [value {"," value}] */
static bool parse_buffer(const char *text, uint64_t *count, Filler *filler)
{
    if (strchr(text, ',')) {
        *filler = (Filler){.fill = FILL_LIST, .list = text};
        return true;
    }
    char *end = NULL;
    *count = strtoull(text, &end, 10);
    for (int i = 0; *end == ':' && i < COUNT_OF(fill_names); i++)
        if (string_equal(end + 1, fill_names[i]))
            filler->fill = (Fill)i, end += strlen(end);
    return isdigit((unsigned char)*text) && !*end && *count > 0;
}

static bool reject_buffer(const KernelCall *call, const Parameter *parameter, const char *text)
{
    report_error(call->diagnostics, NO_SPAN,
                 "--arg %s does not suit '%s' (%s), which takes a count (1024), a count and index, "
                 "zeros, ones or random (1024:ones), or values (1,2,3)",
                 text, parameter->name, parameter->type->name);
    return false;
}

static bool add_buffer(KernelCall *call, const Parameter *parameter, const char *text, Place *place)
{
    static const DataType byte = {
        .kind = DATA_SCALAR, .name = "unsigned char", .size = 1, .value = VALUE_U8};
    const DataType *element = parameter->type->element;
    if (!element || element->size == 0)
        element = &byte;
    uint64_t count = call->threads;
    Filler filler = {.random = (uint64_t)call->script->buffers.count};
    if (text && !parse_buffer(text, &count, &filler))
        return reject_buffer(call, parameter, text);
    if (filler.fill == FILL_LIST)
        count = strlen(text); /* More than enough. */
    if (count > MAX_BUFFER_BYTES / element->size) {
        report_error(call->diagnostics, NO_SPAN,
                     "the buffer for '%s' would pass the limit of %d MiB", parameter->name,
                     MAX_BUFFER_BYTES >> 20);
        return false;
    }
    uint8_t *bytes = arena_allocate(call->arena, count * element->size);
    uint64_t filled = 0;
    while (filled < count && (filler.fill != FILL_LIST || *filler.list))
        fill_object(&filler, bytes + filled++ * element->size, element);
    if (filler.has_failed)
        return reject_buffer(call, parameter, text);
    place->buffer = call->script->buffers.count;
    arena_push(call->arena, &call->script->buffers,
               (Buffer){.name = parameter->name,
                        .element = element,
                        .count = filled,
                        .kind = MEMORY_DEVICE,
                        .initial = bytes,
                        .symbol = NONE});
    return true;
}

static bool make_argument(KernelCall *call, const Parameter *parameter, const char *text,
                          ScriptArgument *argument)
{
    const DataType *type = parameter->type;
    if (type->kind == DATA_POINTER) {
        argument->kind = ARGUMENT_POINTER;
        return add_buffer(call, parameter, text, &argument->place);
    }
    uint8_t *bytes = arena_allocate(call->arena, type->size);
    argument->value = bytes;
    Filler filler = {.fill = FILL_ONES};
    if (text)
        filler = (Filler){.fill = FILL_LIST, .list = text};
    else if (type->kind == DATA_SCALAR && !value_is_float(type->value) && type->size >= 4)
        filler = (Filler){.fill = FILL_INDEX, .index = call->threads};
    fill_object(&filler, bytes, type);
    if (!text || !(filler.has_failed || *filler.list))
        return true;
    report_error(call->diagnostics, NO_SPAN,
                 type->kind == DATA_SCALAR
                     ? "--arg %s does not suit '%s' (%s), which takes one number of that type"
                     : "--arg %s does not suit '%s' (%s), which takes a number for each member, "
                       "with commas between",
                 text, parameter->name, type->name);
    return false;
}

/* Each word is NAME=VALUE, or the value of the parameter after the last one given. */
static bool assign_words(const KernelCall *call, const WordList *words, const char **texts)
{
    const Function *kernel = call->kernel;
    int next = 0;
    array_each (word, words) {
        const char *equals = strchr(*word, '=');
        const char *name =
            arena_substring(call->arena, *word, equals ? (size_t)(equals - *word) : 0);
        if (equals)
            for (next = 0; next < kernel->parameters.count; next++)
                if (string_equal(kernel->parameters.items[next].name, name))
                    break;
        if (next < kernel->parameters.count)
            texts[next++] = equals ? equals + 1 : *word;
        else if (equals)
            report_error(call->diagnostics, kernel->span, "'%s' has no parameter named '%s'",
                         kernel->name, name);
        else
            report_error(call->diagnostics, kernel->span, "'%s' has no parameter left for --arg %s",
                         kernel->name, *word);
    }
    return call->diagnostics->error_count == 0;
}

/* size = number [("," | "x") number [("," | "x") number]] */
static bool parse_size(const char *option, const char *text, Dim3 *size, Diagnostics *diagnostics)
{
    uint32_t *parts[] = {&size->x, &size->y, &size->z};
    const char *cursor = text;
    for (int i = 0; text && i < COUNT_OF(parts) && isdigit((unsigned char)*cursor); i++) {
        char *end = NULL;
        uint64_t value = strtoull(cursor, &end, 10);
        *parts[i] = (uint32_t)value;
        if (value == 0 || value > INT32_MAX || (*end && *end != ',' && *end != 'x'))
            break;
        if (!*end)
            return true;
        cursor = end + 1;
    }
    if (text)
        report_error(diagnostics, NO_SPAN,
                     "%s takes one to three sizes above 0, such as 256 or 16,16; not '%s'", option,
                     text);
    return !text;
}

static void report_no_kernel(const Program *program, const char *name, Diagnostics *diagnostics)
{
    Suggestion suggestion = {.typed = name};
    Text known = {0};
    array_each (function, &program->functions) {
        if (function->kind != FUNCTION_KERNEL)
            continue;
        suggestion_offer(&suggestion, function->name);
        text_format(&known, "%s%s", known.length ? ", " : "", function->full_name);
    }
    if (suggestion.best)
        report_error(diagnostics, NO_SPAN, "there is no kernel named '%s'; did you mean '%s'?",
                     name, suggestion.best);
    else if (known.length)
        report_error(diagnostics, NO_SPAN, "there is no kernel named '%s'; the file has %s", name,
                     text_string(&known));
    else
        report_error(diagnostics, NO_SPAN,
                     "there is no kernel named '%s'; name a template with its arguments", name);
    text_free(&known);
}

const Script *kernel_call_script(Arena *arena, const Program *program, const Options *options,
                                 Diagnostics *diagnostics)
{
    Command launch = {.kind = COMMAND_LAUNCH,
                      .kernel = program_find_kernel(program, options->kernel),
                      .grid = {1, 1, 1},
                      .block = {DEFAULT_BLOCK, 1, 1},
                      .dynamic_shared_bytes = MAXIMUM(options->shared, 0)};
    if (launch.kernel == NONE) {
        report_no_kernel(program, options->kernel, diagnostics);
        return NULL;
    }
    if (!parse_size("--grid", options->grid, &launch.grid, diagnostics) ||
        !parse_size("--block", options->block, &launch.block, diagnostics))
        return NULL;
    const Function *kernel = &program->functions.items[launch.kernel];
    KernelCall call = {.arena = arena,
                       .diagnostics = diagnostics,
                       .script = arena_new(arena, Script),
                       .kernel = kernel,
                       /* Capped, so that an impossible launch is refused and does not overflow. */
                       .threads = MINIMUM(dim3_volume(launch.grid), INT32_MAX) *
                                  MINIMUM(dim3_volume(launch.block), INT32_MAX)};
    const char **texts = arena_array(arena, const char *, kernel->parameters.count);
    ScriptArgument *arguments = arena_array(arena, ScriptArgument, kernel->parameters.count);
    if (!assign_words(&call, &options->kernel_arguments, texts))
        return NULL;
    for (int i = 0; i < kernel->parameters.count; i++)
        if (!make_argument(&call, &kernel->parameters.items[i], texts[i], &arguments[i]))
            return NULL;
    launch.arguments = arguments;
    launch.span = kernel->span;
    call.script->instant_launches = true;
    arena_push(arena, &call.script->commands, launch);
    return call.script;
}
