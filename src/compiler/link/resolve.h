/* Symbol resolution: finding the definition that a symbol stands for. */
#pragma once

#include "base/map.h"
#include "compiler/lowering/object_file.h"

/* An object file, and what its symbols have become. */
typedef struct LinkInput {
    ObjectFile *file;
    /* For each symbol: an index into the program's functions or symbols; NONE until reached. */
    ARRAY(int) indices;
} LinkInput;

/* One symbol of one input. */
typedef struct InputSymbol {
    LinkInput *input;
    int index;
} InputSymbol;

/* Good only until something more is lowered, which may move the table. */
static inline const ObjectSymbol *input_symbol(InputSymbol symbol)
{
    return &symbol.input->file->symbols.items[symbol.index];
}

/* The symbol's index in the program, or NONE. */
int linked_index(InputSymbol symbol);
void set_linked_index(Arena *arena, InputSymbol symbol, int index);

void add_exports(Arena *arena, Map *exports, LinkInput *input);
/* NULL where no input exports it. */
const InputSymbol *find_export(Arena *arena, const Map *exports, const ObjectSymbol *import);
