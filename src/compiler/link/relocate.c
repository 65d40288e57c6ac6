/* Data gets real addresses. Code gets only the program's numbers for its symbols, since the
 * optimiser learns much from knowing which variable an address is in. */
#include "compiler/link/relocate.h"

static int program_index(LinkInput *input, int symbol)
{
    int index = linked_index((InputSymbol){.input = input, .index = symbol});
    assert(index != NONE);
    return index;
}

static bool is_data(const LinkInput *input, int symbol)
{
    return input->file->symbols.items[symbol].kind == SYMBOL_DATA;
}

static Address function_address(LinkInput *input, int symbol)
{
    return WINDOW_CODE + (Address)program_index(input, symbol);
}

static void relocate_operand(LinkInput *input, Operand *operand)
{
    if (operand->kind != OPERAND_SYMBOL)
        return;
    if (is_data(input, operand->index))
        operand->index = program_index(input, operand->index);
    else
        *operand = (Operand){.kind = OPERAND_IMMEDIATE,
                             .bits = function_address(input, operand->index) + operand->bits};
}

void relocate_code(Program *program, LinkInput *input, CodeDefinition *code)
{
    /* Most small functions mention no symbol at all. */
    if (!code->requests.count)
        return;
    array_each (instruction, &code->function.code) {
        for (int i = 0; i < INLINE_OPERANDS; i++)
            relocate_operand(input, &instruction->operands[i]);
        /* The list is const since copies of an instruction share it, but there are none yet. */
        for (int i = 0; i < instruction->argument_count; i++)
            relocate_operand(input, (Operand *)&instruction->arguments[i].operand);
        if (instruction->op == OP_CALL && instruction->callee != NONE)
            instruction->callee = program_index(input, instruction->callee);
    }
    for (int i = code->first_site; i < code->end_site; i++) {
        Site *site = &program->sites.items[i];
        if (site->symbol != NONE)
            site->symbol = program_index(input, site->symbol);
    }
}

void relocate_data(const Program *program, LinkInput *input, const DataDefinition *data)
{
    array_each (request, &data->requests) {
        Address pointer;
        assert(request->kind == REQUEST_ADDRESS);
        assert(request->offset + sizeof pointer <= data->symbol.size);
        memcpy(&pointer, data->bytes + request->offset, sizeof pointer);
        pointer += is_data(input, request->symbol)
                       ? program->symbols.items[program_index(input, request->symbol)].address
                       : function_address(input, request->symbol);
        memcpy(data->bytes + request->offset, &pointer, sizeof pointer);
    }
}
