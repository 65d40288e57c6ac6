/* Runs the compiler's stages in order. All that dies with the compilation is in one arena. */
#include "compiler/compiler.h"

#include "compiler/frontend/frontend.h"
#include "compiler/generate.h"
#include "compiler/link/link.h"
#include "compiler/lowering/lowering.h"

/* With what the process needs besides, this fits in a gigabyte. */
enum { MAX_COMPILER_BYTES = 800 << 20 };

/* A file that asks about __CUDA_ARCH__ is read once for each side. */
static bool read_units(IrModule *module, const CompileOptions *options, Diagnostics *diagnostics,
                       TranslationUnit *units[2])
{
    assert(!options->instrument || !options->optimise);
    module->program->is_instrumented = options->instrument;
    Preprocessor *preprocessor =
        preprocessor_new(module->arena, module->program, options, diagnostics);
    Side first = options->kernels_only ? SIDE_DEVICE : SIDE_HOST;
    Tokens tokens = {0};
    if (!preprocess(preprocessor, first, &tokens))
        return false;
    units[SIDE_HOST] = units[SIDE_DEVICE] =
        parse_unit(module->arena, preprocessor, &tokens, options, diagnostics);
    if (units[first] && first == SIDE_HOST && tokens.depends_on_side) {
        tokens = (Tokens){0};
        if (!preprocess(preprocessor, SIDE_DEVICE, &tokens))
            return false;
        units[SIDE_DEVICE] = parse_unit(module->arena, preprocessor, &tokens, options, diagnostics);
    }
    return units[SIDE_DEVICE];
}

/* The device's reading goes first, so that a program's kernels are its first functions. */
static bool lower_and_link(IrModule *module, TranslationUnit *units[2],
                           const CompileOptions *options, Diagnostics *diagnostics)
{
    const TranslationUnit *host = units[SIDE_HOST], *device = units[SIDE_DEVICE];
    bool has_main = host->entry;
    ObjectFiles files = {0};
    arena_push(module->arena, &files,
               lower_unit(module, device, host == device ? ON_BOTH : ON_DEVICE, has_main, options));
    if (host != device)
        arena_push(module->arena, &files, lower_unit(module, host, ON_HOST, has_main, options));
    return link_program(module, &files, diagnostics);
}

/* Some passes need memory by the square of a function's size, in shapes too many to list. */
static bool build_code(IrModule *module, TranslationUnit *units[2], const CompileOptions *options,
                       Diagnostics *diagnostics)
{
    ArenaBudget *budget = arena_new(module->arena, ArenaBudget);
    budget->bytes_left = MAX_COMPILER_BYTES - MINIMUM(module->arena->total, MAX_COMPILER_BYTES);
    module->arena->budget = module->scratch.budget = module->program->arena.budget = budget;
    if (setjmp(budget->escape) == 0)
        return lower_and_link(module, units, options, diagnostics) &&
               generate_code(module, options, diagnostics);
    const Program *program = module->program;
    report_error(diagnostics,
                 module->in_hand == NONE ? (Span){0}
                                         : program->functions.items[module->in_hand].span,
                 "the program takes more than %d MiB to optimise; split its largest functions",
                 MAX_COMPILER_BYTES >> 20);
    return false;
}

Program *compile(const CompileOptions *options, Diagnostics *diagnostics)
{
    Arena arena = {0};
    Arena lasting = {0};
    Program *program = arena_new(&lasting, Program);
    program->arena = lasting;
    IrModule module = {&arena, program, .in_hand = NONE};
    TranslationUnit *units[2];
    bool is_compiled = read_units(&module, options, diagnostics, units) &&
                       build_code(&module, units, options, diagnostics);
    arena.budget = module.scratch.budget = program->arena.budget = NULL;
    arena_free(&module.scratch);
    arena_free(&arena);
    if (is_compiled)
        return program;
    program_free(program);
    return NULL;
}
