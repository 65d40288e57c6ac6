/* Builds a script as a lesson would, but from C. */
#include "support/computer.h"

#include "compiler/compiler.h"
#include "lesson/lua/machines.h"
#include "support/suite.h"

Computer *computer_new(const char *machine, const char *code)
{
    Computer *computer = allocate(sizeof *computer);
    Diagnostics diagnostics = {0};
    Text messages = {0};
    CompileOptions options = {.path = "test.cu", .text = code, .optimise = true};
    if (machine_load(machine, &computer->machine, &diagnostics))
        computer->program = compile(&options, &diagnostics);
    diagnostics_render(&diagnostics, NULL, &messages);
    ck_assert_msg(computer->program, "%s", text_string(&messages));
    text_free(&messages);
    diagnostics_free(&diagnostics);
    computer->options = (SystemOptions){
        .machine = &computer->machine,
        .program = computer->program,
        .script = computer->program->entry == NONE ? &computer->script : NULL,
        .timed = true,
    };
    return computer;
}

void computer_free(Computer *computer)
{
    program_free(computer->program);
    arena_free(&computer->arena);
    free(computer);
}

Place add_buffer(Computer *computer, MemoryKind kind, int device, uint64_t bytes)
{
    static const DataType element = {DATA_SCALAR, "float", sizeof(float), VALUE_F32};
    arena_push(
        &computer->arena, &computer->script.buffers,
        (Buffer){"data", &element, DIVIDE_UP(bytes, element.size), kind, device, NULL, NONE});
    return (Place){computer->script.buffers.count - 1, 0};
}

void add_command(Computer *computer, Command command)
{
    arena_push(&computer->arena, &computer->script.commands, command);
}

void add_copy(Computer *computer, Place to, Place from, uint64_t bytes, int stream)
{
    add_command(computer, (Command){COMMAND_COPY, .stream = stream, .to = to, .from = from,
                                    .bytes = bytes, .is_async = stream != 0});
}

void add_launch(Computer *computer, const char *kernel, uint32_t grid, uint32_t block, Place data,
                int stream)
{
    ScriptArgument *argument = arena_new(&computer->arena, ScriptArgument);
    *argument = (ScriptArgument){ARGUMENT_POINTER, .place = data};
    add_command(computer,
                (Command){COMMAND_LAUNCH, .stream = stream,
                          .kernel = program_find_kernel(computer->program, kernel),
                          .grid = {grid, 1, 1}, .block = {block, 1, 1}, .arguments = argument});
}

System *computer_run(Computer *computer)
{
    System *system = system_new(&computer->options);
    ck_assert(system_advance(system, NEVER, INT64_MAX, NULL));
    return system;
}

const char *fault_words(Computer *computer, const Fault *fault)
{
    if (!fault || fault->kind == FAULT_NONE)
        return "";
    return message_words(&computer->arena, fault_message(&computer->arena, fault), NULL);
}
