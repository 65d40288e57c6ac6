/* One step as a standalone CUDA program: the lesson's kernels, and a main() that does what the
 * step's run function recorded. An A/B comparison puts each racer in a namespace of its own. */
#include "player/export/directives.h"
#include "player/export/export.h"
#include "view/query/call_text.h"

#include <inttypes.h>
#include <math.h>

enum { SHOWN_ELEMENTS = 8, VALUES_PER_LINE = 12 };

typedef struct {
    Text *out;
    const Program *program;
    const Script *script;
    const char *wait; /* The statement that waits for everything. */
} ScriptWriter;

static const char opening[] = "#include <stdio.h>\n"
                              "#include <stdlib.h>\n"
                              "#include <string.h>\n"
                              "\n"
                              "#define CHECK(call) check(call, __LINE__)\n"
                              "static void check(cudaError_t error, int line)\n"
                              "{\n"
                              "    if (error != cudaSuccess)\n"
                              "        printf(\"line %d: %s\\n\", line, cudaGetErrorName(error));\n"
                              "}\n";

static const char stream_helper[] = "\n// Each GPU has its own stream of each number.\n"
                                    "static cudaStream_t stream_numbered(int number)\n"
                                    "{\n"
                                    "    static cudaStream_t streams[64][65];\n"
                                    "    int device = 0;\n"
                                    "    CHECK(cudaGetDevice(&device));\n"
                                    "    if (!streams[device][number])\n"
                                    "        CHECK(cudaStreamCreate(&streams[device][number]));\n"
                                    "    return streams[device][number];\n"
                                    "}\n";

static const char wait_helper[] = "\nstatic void wait_for_all_gpus()\n"
                                  "{\n"
                                  "    int count = 0, current = 0;\n"
                                  "    CHECK(cudaGetDeviceCount(&count));\n"
                                  "    CHECK(cudaGetDevice(&current));\n"
                                  "    for (int device = 0; device < count; device++) {\n"
                                  "        CHECK(cudaSetDevice(device));\n"
                                  "        CHECK(cudaDeviceSynchronize());\n"
                                  "    }\n"
                                  "    CHECK(cudaSetDevice(current));\n"
                                  "}\n";

static const char texture_helper[] =
    "\ntemplate <typename T>\n"
    "cudaTextureObject_t make_texture(T *data, int width, int height, bool linear,\n"
    "                                 bool normalised, int edges)\n"
    "{\n"
    "    cudaChannelFormatDesc format = cudaCreateChannelDesc<T>();\n"
    "    cudaResourceDesc resource = {};\n"
    "    if (height == 0 && !linear && !normalised) {\n"
    "        resource.resType = cudaResourceTypeLinear;\n"
    "        resource.res.linear.devPtr = data;\n"
    "        resource.res.linear.desc = format;\n"
    "        resource.res.linear.sizeInBytes = width * sizeof(T);\n"
    "    } else {\n"
    "        resource.resType = cudaResourceTypeArray;\n"
    "        CHECK(cudaMallocArray(&resource.res.array.array, &format, width, height));\n"
    "        CHECK(cudaMemcpy2DToArray(resource.res.array.array, 0, 0, data, width * sizeof(T),\n"
    "                                  width * sizeof(T), height ? height : 1, "
    "cudaMemcpyDefault));\n"
    "    }\n"
    "    cudaTextureDesc reading = {};\n"
    "    reading.addressMode[0] = reading.addressMode[1] = (cudaTextureAddressMode)edges;\n"
    "    reading.filterMode = linear ? cudaFilterModeLinear : cudaFilterModePoint;\n"
    "    reading.normalizedCoords = normalised;\n"
    "    cudaTextureObject_t texture = 0;\n"
    "    CHECK(cudaCreateTextureObject(&texture, &resource, &reading, NULL));\n"
    "    return texture;\n"
    "}\n";

/* As a string literal's contents, which is safe in a comment too. */
static void write_words(Text *out, const char *words)
{
    Text plain = {0};
    text_append_printable(&plain, words, 0);
    for (const char *next = text_string(&plain); *next; next++)
        text_format(out, strchr("\"\\?", *next) ? "\\%03o" : "%c", *next);
    text_free(&plain);
}

static void write_value(Text *out, const DataType *type, const void *bytes)
{
    union {
        uint64_t bits;
        float single;
        double twice;
    } value = {0};
    memcpy(&value, bytes, type->size);
    int unused_bits = 64 - 8 * (int)type->size;
    if (value_is_float(type->value)) {
        double number = type->value == VALUE_F32 ? value.single : value.twice;
        /* So many digits bring back exactly the same bits. */
        if (isfinite(number))
            text_format(out, "%.*g", type->value == VALUE_F32 ? 9 : 17, number);
        else
            text_append(out, number > 0 ? "INFINITY" : number < 0 ? "-INFINITY" : "NAN");
    } else if (value_is_signed(type->value)) {
        text_format(out, "%" PRId64, (int64_t)(value.bits << unused_bits) >> unused_bits);
    } else {
        text_format(out, "%" PRIu64 "u", value.bits);
    }
}

static void write_contents(const ScriptWriter *writer, int index)
{
    const Buffer *buffer = &writer->script->buffers.items[index];
    const char *bytes = buffer->initial, *type = buffer->element->name;
    uint64_t size = buffer->element->size;
    /* If it equals itself moved by one element, all its elements are the same. */
    bool is_uniform = memcmp(bytes, bytes + size, (buffer->count - 1) * size) == 0;
    text_format(writer->out, "    static %s contents%d[%" PRIu64 "] = {", type, index,
                buffer->count);
    for (uint64_t i = 0; i < (is_uniform ? 1 : buffer->count); i++) {
        text_append(writer->out, is_uniform ? "" : i % VALUES_PER_LINE ? " " : "\n        ");
        write_value(writer->out, buffer->element, bytes + i * size);
        text_append(writer->out, is_uniform ? "" : ",");
    }
    text_append(writer->out, "};\n");
    if (is_uniform)
        text_format(writer->out, "    for (%s &each : contents%d) each = contents%d[0];\n", type,
                    index, index);
    text_format(
        writer->out,
        "    CHECK(cudaMemcpy(buffer%d, contents%d, sizeof contents%d, cudaMemcpyDefault));\n",
        index, index, index);
}

static void write_buffer(const ScriptWriter *writer, int index)
{
    const Buffer *buffer = &writer->script->buffers.items[index];
    Text *out = writer->out;
    uint64_t bytes = buffer->count * buffer->element->size;
    if (buffer->device)
        text_format(out, "    CHECK(cudaSetDevice(%d));\n", buffer->device);
    text_format(out, "    %s *buffer%d; // ", buffer->element->name, index);
    write_words(out, buffer->name);
    if (buffer->symbol != NONE)
        text_format(out, "\n    CHECK(cudaGetSymbolAddress((void **)&buffer%d, %s));\n", index,
                    writer->program->symbols.items[buffer->symbol].name);
    else if (buffer->kind == MEMORY_HOST)
        text_format(out, "\n    buffer%d = (%s *)malloc(%" PRIu64 ");\n", index,
                    buffer->element->name, bytes);
    else
        text_format(out, "\n    CHECK(cudaMalloc%s(&buffer%d, %" PRIu64 "));\n",
                    buffer->kind == MEMORY_PINNED    ? "Host"
                    : buffer->kind == MEMORY_MANAGED ? "Managed"
                                                     : "",
                    index, bytes);

    if (buffer->initial)
        write_contents(writer, index);
    else if (buffer->kind == MEMORY_DEVICE)
        text_format(out, "    CHECK(cudaMemset(buffer%d, 0, %" PRIu64 "));\n", index, bytes);
    else
        text_format(out, "    memset(buffer%d, 0, %" PRIu64 ");\n", index, bytes);
    if (buffer->device)
        text_append(out, "    CHECK(cudaSetDevice(0));\n");
}

static void write_place(const Script *script, Place place, Text *out)
{
    uint64_t index = place.offset / script->buffers.items[place.buffer].element->size;
    if (index)
        text_format(out, "(buffer%d + %" PRId64 ")", place.buffer, (int64_t)index);
    else
        text_format(out, "buffer%d", place.buffer);
}

static void write_argument(const Script *script, const Parameter *parameter,
                           const ScriptArgument *argument, Text *out)
{
    if (argument->kind == ARGUMENT_VALUE) {
        write_value(out, parameter->type, argument->value);
    } else if (argument->kind == ARGUMENT_POINTER) {
        text_format(out, "(%s)", parameter->type->name);
        write_place(script, argument->place, out);
    } else {
        text_append(out, "make_texture(");
        write_place(script, argument->place, out);
        text_format(out, ", %d, %d, %d, %d, %d)", argument->texture.width, argument->texture.height,
                    argument->texture.is_linear, argument->texture.is_normalised,
                    argument->texture.address_mode);
    }
}

static void write_call(const ScriptWriter *writer, const Command *command)
{
    static const CallSpelling exact = {
        .place = write_place, .argument = write_argument, .stream = "stream_numbered(%d)"};
    bool is_launch = command->kind == COMMAND_LAUNCH;
    text_append(writer->out, is_launch ? "" : "CHECK(");
    command_spell(writer->script, writer->program, command, &exact, writer->out);
    text_append(writer->out, is_launch ? ";\n    CHECK(cudaGetLastError());" : ");");
}

/* Most commands are one call to the runtime, as the player shows them. */
static void write_command(const ScriptWriter *writer, const Command *command)
{
    Text *out = writer->out;
    text_append(out, "    ");
    if (command->kind == COMMAND_SYNCHRONIZE && command->stream == NONE) {
        text_append(out, writer->wait);
    } else if (command->kind == COMMAND_PREFETCH) {
        text_append(out, "CHECK(PREFETCH(");
        write_place(writer->script, command->to, out);
        text_format(out, ", %" PRIu64 ", %d));", command->bytes, command->device);
    } else if (command->kind == COMMAND_HOST_TOUCH) {
        text_format(out, "for (size_t i = 0; i < %" PRIu64 "; i += 4096) ((volatile char *)",
                    command->bytes);
        write_place(writer->script, command->to, out);
        text_append(out, ")[i] += 0;");
    } else if (command->kind == COMMAND_EMPTY_CACHES) {
        text_append(out, "// The lesson empties the caches here.");
    } else {
        write_call(writer, command);
    }
    text_append(out, "\n");
}

static void write_results(const ScriptWriter *writer)
{
    for (int i = 0; i < writer->script->buffers.count; i++) {
        const Buffer *buffer = &writer->script->buffers.items[i];
        text_format(writer->out, "    %s first%d[%d];\n", buffer->element->name, i,
                    (int)MINIMUM(buffer->count, SHOWN_ELEMENTS));
        text_format(writer->out,
                    "    CHECK(cudaMemcpy(first%d, buffer%d, sizeof first%d, cudaMemcpyDefault));\n"
                    "    printf(\"  %%s:\", \"",
                    i, i, i);
        write_words(writer->out, buffer->name);
        text_format(writer->out,
                    "\");\n    for (double each : first%d) printf(\" %%g\", each);\n"
                    "    printf(\"%s\\n\");\n",
                    i, buffer->count > SHOWN_ELEMENTS ? " ..." : "");
    }
}

static void write_run(const ScriptWriter *writer, const char *label)
{
    Text *out = writer->out;
    text_append(out, "\nstatic void run_step()\n{\n");
    for (int i = 0; i < writer->script->buffers.count; i++)
        write_buffer(writer, i);
    text_append(out, "    cudaEvent_t start, stop;\n    CHECK(cudaEventCreate(&start));\n"
                     "    CHECK(cudaEventCreate(&stop));\n\n    CHECK(cudaEventRecord(start));\n");
    array_each (command, &writer->script->commands)
        write_command(writer, command);
    text_format(out, "    %s\n", writer->wait);
    text_append(out, "    CHECK(cudaSetDevice(0));\n"
                     "    CHECK(cudaEventRecord(stop));\n    CHECK(cudaEventSynchronize(stop));\n\n"
                     "    float milliseconds = 0;\n"
                     "    CHECK(cudaEventElapsedTime(&milliseconds, start, stop));\n"
                     "    printf(\"%s: %.1f us\\n\", \"");
    write_words(out, label);
    text_append(out, "\", milliseconds * 1000);\n");
    write_results(writer);
    text_append(out, "}\n");
}

static bool write_racer(Text *out, const Racer *racer, char name, const char *label,
                        Diagnostics *diagnostics)
{
    const SystemOptions *options = system_options(history_system(racer->history));
    Text code = {0};
    bool is_whole = directives_inline(options->program, &code, diagnostics);
    /* A header must first be met outside the namespace; its guard then skips it inside. */
    directives_repeat_includes(options->program, text_string(&code), out);
    text_format(out, "\nnamespace racer_%c {\n\n", name);
    array_each (define, &racer->defines) {
        int length = (int)strcspn(*define, "=");
        text_format(out, "#define %.*s %s\n", length, *define, *define + length + 1);
    }
    text_format(out, "%s\n", text_string(&code));
    array_each (define, &racer->defines)
        text_format(out, "#undef %.*s\n", (int)strcspn(*define, "="), *define);
    directives_undefine(text_string(&code), out);
    text_free(&code);
    const char *wait = options->machine->gpu_count > 1 ? "wait_for_all_gpus();"
                                                       : "CHECK(cudaDeviceSynchronize());";
    write_run(
        &(ScriptWriter){
            .out = out, .program = options->program, .script = options->script, .wait = wait},
        label);
    text_append(out, "\n}\n");
    return is_whole;
}

static bool write_program(const Stage *stage, const char *title, Text *out,
                          Diagnostics *diagnostics)
{
    Text body = {0};
    bool is_whole = true;
    for (int i = 0; is_whole && i < stage->racer_count; i++)
        is_whole =
            write_racer(&body, &stage->racers[i], (char)('a' + i),
                        stage->racers[i].label ? stage->racers[i].label : title, diagnostics);
    text_append(out, "// ");
    write_words(out, title);
    text_append(out, "\n// From a warpstep lesson. Build it with: nvcc -O3 step.cu\n"
                     "// The lesson's sizes are small enough to watch. A real GPU spends most of "
                     "such a run\n// on starting it, so raise them before you trust the times.\n");
    text_append(out, opening);
    if (strstr(text_string(&body), "stream_numbered("))
        text_append(out, stream_helper);
    if (strstr(text_string(&body), "wait_for_all_gpus("))
        text_append(out, wait_helper);
    if (strstr(text_string(&body), "make_texture("))
        text_append(out, texture_helper);
    if (strstr(text_string(&body), "PREFETCH("))
        text_append(out,
                    "\n#if CUDART_VERSION >= 13000\n"
                    "#define PREFETCH(data, bytes, device) cudaMemPrefetchAsync(data, bytes, \\\n"
                    "    cudaMemLocation{device < 0 ? cudaMemLocationTypeHost : "
                    "cudaMemLocationTypeDevice, device}, 0)\n"
                    "#else\n#define PREFETCH cudaMemPrefetchAsync\n#endif\n");
    text_format(out, "%s\nint main()\n{\n", text_string(&body));
    for (int i = 0; i < stage->racer_count; i++)
        text_format(out, "    racer_%c::run_step();\n", 'a' + i);
    text_append(out, "    return 0;\n}\n");
    text_free(&body);
    return is_whole;
}

bool export_cuda(const Export *export, Text *out, Diagnostics *diagnostics)
{
    int step = MAXIMUM(export->step, 0);
    Lesson *lesson = lesson_load(export->lesson, export->player.language, diagnostics);
    Stage *stage = lesson && lesson_has_step(lesson, step, diagnostics)
                       ? lesson_stage(lesson, step, &(StageOptions){0}, diagnostics)
                       : NULL;
    if (stage && stage->racer_count == 0)
        report_error(diagnostics, NO_SPAN, "step %d of '%s' runs no code of its own", step + 1,
                     lesson->id);
    bool is_written = stage && stage->racer_count > 0 &&
                      write_program(stage, lesson->steps.items[step].title, out, diagnostics);
    stage_free(stage);
    lesson_free(lesson);
    return is_written;
}
