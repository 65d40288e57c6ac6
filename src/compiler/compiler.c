/* Runs the compiler's stages in order. All that dies with the compilation is in one arena. */
#include "compiler/compiler.h"

#include "compiler/lowering/lowering.h"

/* A file that asks about __CUDA_ARCH__ is read once for each side. */
static bool read_units(IrModule *module, const CompileOptions *options, Diagnostics *diagnostics,
                       Unit *units[2])
{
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

Program *compile(const CompileOptions *options, Diagnostics *diagnostics)
{
    Arena arena = {0};
    Arena lasting = {0};
    Program *program = arena_new(&lasting, Program);
    program->arena = lasting;
    IrModule module = {&arena, program};
    Unit *units[2];
    bool is_compiled = read_units(&module, options, diagnostics, units) &&
                       lower_module(&module, units, options, diagnostics) &&
                       generate_code(&module, options, diagnostics);
    arena_free(&arena);
    if (is_compiled)
        return program;
    program_free(program);
    return NULL;
}
