/* Reachability: the program has the roots, and whatever they refer to, and so on.
 *
 * A worklist holds what is reached but not yet followed. The linker asks lowering for each
 * definition only then, much as `ld` takes from a library only the members that it needs. */
#include "compiler/link/link.h"

#include "compiler/link/relocate.h"
#include "compiler/link/sections.h"
#include "compiler/link/shared.h"

typedef struct ReachedFunction {
    InputSymbol symbol;
    Span reason; /* The user's line that led to it. */
} ReachedFunction;

typedef struct ReachedData {
    LinkInput *input;
    DataDefinition definition;
} ReachedData;

typedef struct Linker {
    IrModule *module;
    Arena *arena;
    Program *program;
    Diagnostics *diagnostics;
    Map exports;
    Sections sections;
    ARRAY(ReachedFunction) functions; /* In step with the program's. Also their worklist. */
    ARRAY(ReachedData *) relocatable; /* The data that holds pointers. */
    ARRAY(ReachedData *) data_worklist;
    Span reason; /* That of the function being followed. */
} Linker;

static bool follow(Linker *linker, LinkInput *input, const LinkRequests *requests);

/* A line of our own headers means nothing to the user, so the line that led there stands for it. */
static Span blamed(const Linker *linker, Span span)
{
    return span.source && span.source->is_system && linker->reason.source ? linker->reason : span;
}

static bool check_defined(Linker *linker, const ObjectSymbol *symbol, Span use)
{
    if (symbol->failure)
        failure_report(symbol->failure, linker->diagnostics);
    else if (symbol->is_defined)
        return true;
    else if (symbol->kind == SYMBOL_DATA)
        report_error(linker->diagnostics, blamed(linker, use), "'%s' is declared but never defined",
                     symbol->name);
    else
        report_error(linker->diagnostics, blamed(linker, use),
                     "'%s' is declared but never defined; linking with other files or libraries "
                     "is not supported, so #include what defines it",
                     symbol->name);
    return false;
}

static void add_function(Linker *linker, InputSymbol symbol, Span use)
{
    Program *program = linker->program;
    Span reason = use.source && use.source->is_system ? linker->reason : use;
    set_linked_index(linker->arena, symbol, program->functions.count);
    arena_push(&program->arena, &program->functions,
               lower_prototype(symbol.input->file, symbol.index));
    arena_push(linker->arena, &linker->module->functions, (IrFunction){0});
    arena_push(linker->arena, &linker->functions,
               (ReachedFunction){.symbol = symbol, .reason = reason});
}

static bool add_data(Linker *linker, InputSymbol symbol, Span use)
{
    Program *program = linker->program;
    ReachedData data = {.input = symbol.input,
                        .definition = lower_data(symbol.input->file, symbol.index, use)};
    const Symbol *added = &data.definition.symbol;
    const Message *problem =
        sections_append(linker->arena, &linker->sections, added, program->is_instrumented);
    if (problem) {
        report_error(linker->diagnostics, blamed(linker, added->span), "%p", problem);
        return false;
    }
    set_linked_index(linker->arena, symbol, program->symbols.count);
    arena_push(&program->arena, &program->symbols, *added);
    if (!data.definition.requests.count)
        return true;
    ReachedData *kept = arena_copy(linker->arena, &data, sizeof data);
    arena_push(linker->arena, &linker->relocatable, kept);
    /* A vtable holds only functions, so following it at once goes no deeper. Other data waits,
     * since variables can point at each other in a chain of any length. */
    if (added->is_virtual_table)
        return follow(linker, data.input, &data.definition.requests);
    arena_push(linker->arena, &linker->data_worklist, kept);
    return true;
}

/* Makes the symbol's definition a part of the program, unless it is one already. */
static bool reach(Linker *linker, InputSymbol wanted, Span use)
{
    if (linked_index(wanted) != NONE)
        return true;
    const ObjectSymbol *symbol = input_symbol(wanted);
    const InputSymbol *export =
        symbol->is_import ? find_export(linker->arena, &linker->exports, symbol) : NULL;
    if (export) {
        assert(!input_symbol(*export)->is_import);
        if (!reach(linker, *export, use))
            return false;
        set_linked_index(linker->arena, wanted, linked_index(*export));
        return true;
    }
    /* A variable that only the host's reading declares is taken from there. A kernel cannot be. */
    if (symbol->is_import && symbol->kind == SYMBOL_KERNEL) {
        report_error(linker->diagnostics, blamed(linker, use),
                     "the kernel '%s' must be declared and launched the same way "
                     "whether or not __CUDA_ARCH__ is defined",
                     symbol->name);
        return false;
    }
    if (!check_defined(linker, symbol, use))
        return false;
    if (symbol->kind == SYMBOL_DATA)
        return add_data(linker, wanted, use);
    add_function(linker, wanted, use);
    return true;
}

static bool follow(Linker *linker, LinkInput *input, const LinkRequests *requests)
{
    bool is_sound = true;
    array_each (request, requests) {
        InputSymbol symbol = {.input = input, .index = request->symbol};
        switch (request->kind) {
        case REQUEST_CALL:
        case REQUEST_ADDRESS:
            assert(is_sound);
            if (!reach(linker, symbol, request->span))
                return false;
            /* A call through a pointer may go to it. A kernel's address only serves a launch. */
            if (request->kind == REQUEST_ADDRESS && input_symbol(symbol)->kind == SYMBOL_FUNCTION)
                linker->module->functions.items[linked_index(symbol)].is_address_taken = true;
            break;
        case REQUEST_WARNING:
            report_warning(linker->diagnostics, request->span, "%p", request->message);
            break;
        case REQUEST_ERROR:
            report_error(linker->diagnostics, blamed(linker, request->span), "%p",
                         request->message);
            is_sound = false;
            break;
        }
    }
    return is_sound;
}

static bool follow_data(Linker *linker)
{
    while (linker->data_worklist.count) {
        const ReachedData *data = linker->data_worklist.items[--linker->data_worklist.count];
        if (!follow(linker, data->input, &data->definition.requests))
            return false;
    }
    return true;
}

static bool follow_function(Linker *linker, int index)
{
    ReachedFunction reached = linker->functions.items[index];
    LinkInput *input = reached.symbol.input;
    linker->module->in_hand = index;
    linker->reason = reached.reason;
    CodeDefinition code = lower_code(input->file, reached.symbol.index);
    if (!follow(linker, input, &code.requests))
        return false;
    relocate_code(linker->program, input, &code);
    IrFunction *function = &linker->module->functions.items[index];
    code.function.is_address_taken = function->is_address_taken;
    *function = code.function;
    return true;
}

static bool reach_everything(Linker *linker, LinkInput *inputs, int count)
{
    linker->program->entry = NONE;
    for (LinkInput *input = inputs; input < inputs + count; input++) {
        if (!follow(linker, input, &input->file->roots))
            return false;
        if (input->file->entry != NONE)
            linker->program->entry =
                linked_index((InputSymbol){.input = input, .index = input->file->entry});
    }
    if (!follow_data(linker))
        return false;
    for (int i = 0; i < linker->functions.count; i++)
        if (!follow_function(linker, i) || !follow_data(linker))
            return false;
    return true;
}

bool link_program(IrModule *module, const ObjectFiles *files, Diagnostics *diagnostics)
{
    Linker linker = {
        .module = module,
        .arena = module->arena,
        .program = module->program,
        .diagnostics = diagnostics,
    };
    LinkInput *inputs = arena_array(linker.arena, LinkInput, files->count);
    for (int i = 0; i < files->count; i++) {
        inputs[i].file = files->items[i];
        add_exports(linker.arena, &linker.exports, &inputs[i]);
    }
    if (!reach_everything(&linker, inputs, files->count))
        return false;
    assert(module->functions.count == linker.program->functions.count);
    sections_assign_addresses(&linker.sections, linker.program);
    array_each (data, &linker.relocatable)
        relocate_data(linker.program, (*data)->input, &(*data)->definition);
    return lay_out_shared_memory(module, diagnostics);
}
