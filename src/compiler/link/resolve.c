/* Two units have no pointers in common, so an import finds its export by name. C++ lets functions
 * share a name, so the key holds the signature too, as a mangled name does. */
#include "compiler/link/resolve.h"

int linked_index(InputSymbol symbol)
{
    const LinkInput *input = symbol.input;
    return symbol.index < input->indices.count ? input->indices.items[symbol.index] : NONE;
}

void set_linked_index(Arena *arena, InputSymbol symbol, int index)
{
    assert(linked_index(symbol) == NONE);
    LinkInput *input = symbol.input;
    while (input->indices.count <= symbol.index)
        arena_push(arena, &input->indices, NONE);
    input->indices.items[symbol.index] = index;
}

static const char *mangled_name(Arena *arena, const ObjectSymbol *symbol)
{
    assert(symbol->name && symbol->signature);
    return arena_format(arena, "%s\n%s", symbol->name, symbol->signature);
}

/* Static variables of different functions may share a name. The first is kept. */
void add_exports(Arena *arena, Map *exports, LinkInput *input)
{
    array_each (index, &input->file->exports) {
        InputSymbol symbol = {.input = input, .index = *index};
        const char *key = mangled_name(arena, input_symbol(symbol));
        if (!map_get(exports, key))
            map_put(arena, exports, key, arena_copy(arena, &symbol, sizeof symbol));
    }
}

const InputSymbol *find_export(Arena *arena, const Map *exports, const ObjectSymbol *import)
{
    assert(import->is_import);
    return map_get(exports, mangled_name(arena, import));
}
