/* Cuts a function's list of instructions into blocks. */
#include "compiler/passes/passes.h"

typedef struct Builder {
    Graph *graph;
    Block *current;
    Block **labels;
} Builder;

/* Clears the fields that the kind leaves unused, so that equal operands compare equal. */
static Operand import_operand(const Graph *graph, Operand operand)
{
    switch (operand.kind) {
    case OPERAND_NONE: return NO_OPERAND;
    case OPERAND_IMMEDIATE: operand.index = 0; break;
    case OPERAND_SYMBOL:
        operand.bits += graph->program->symbols.items[operand.index].address;
        break;
    case OPERAND_FRAME: break;
    default: operand.bits = 0;
    }
    return operand;
}

static void import_instruction(Builder *builder, const Instruction *instruction)
{
    Graph *graph = builder->graph;
    Node *node = append_node(graph, builder->current, *instruction);
    node->is.variable = NONE;
    for (int i = 0; i < INLINE_OPERANDS; i++)
        node->is.operands[i] = import_operand(graph, instruction->operands[i]);
    for (int i = 0; i < instruction->argument_count; i++) {
        Argument argument = instruction->arguments[i];
        Input input = {import_operand(graph, argument.operand), argument.type};
        arena_push(graph->arena, &node->inputs, input);
    }
}

static Block *block_of_label(Builder *builder, int label)
{
    if (!builder->labels[label])
        builder->labels[label] = add_block(builder->graph, NULL);
    return builder->labels[label];
}

static void import_label(Builder *builder, const Instruction *label)
{
    Block *block = block_of_label(builder, label->label);
    block->unroll = label->unrolling;
    move_block(builder->graph, block, NULL);
    end_with_jump(builder->graph, builder->current, block);
    if (!builder->current->last->is.span.source)
        builder->current->last->is.span = label->span;
    builder->current = block;
}

static void import_branch(Builder *builder, const Instruction *branch)
{
    Graph *graph = builder->graph;
    Block *target = block_of_label(builder, branch->target), *next = add_block(graph, NULL);
    if (branch->guard == NONE)
        end_with_jump(graph, builder->current, target);
    else if (branch->guard_negated)
        end_with_branch(graph, builder->current, in_register(branch->guard), next, target);
    else
        end_with_branch(graph, builder->current, in_register(branch->guard), target, next);
    builder->current->last->is.span = branch->span;
    builder->current = next;
}

static void import_storage(Graph *graph)
{
    array_each (type, &graph->source->registers)
        add_register(graph, *type);
    array_each (slot, &graph->source->slots) {
        FrameSlot imported = {slot->size, MAXIMUM(slot->alignment, 1)};
        const Source *source = slot->variable == NONE
                                   ? NULL
                                   : graph->program->variables.items[slot->variable].span.source;
        if (source && !source->is_system)
            imported.piece = (Piece){slot->variable, 0, slot->size};
        add_slot(graph, imported);
    }
}

/* Lanes that return early wait in the last block, and go back to the caller with the others. */
static void share_exit(Graph *graph, Block *exit)
{
    ValueType type = graph->source->result;
    Node *leave = exit->last;
    if (type != VALUE_NONE)
        leave->is.operands[0] = in_register(add_register(graph, type));
    each_block (block, graph) {
        Node *last = block->last;
        if (block == exit || last->is.op != OP_RETURN)
            continue;
        if (type != VALUE_NONE && last->is.operands[0].kind != OPERAND_NONE)
            insert_move(graph, last, leave->is.operands[0].index, last->is.operands[0]);
        end_with_jump(graph, block, exit);
    }
}

void build_graph(Graph *graph)
{
    int label_count = 0;
    array_each (instruction, &graph->source->code)
        if (instruction->op == OP_LABEL)
            label_count = MAXIMUM(label_count, instruction->label + 1);
    Builder builder = {graph, add_block(graph, NULL),
                       arena_array(graph->scratch, Block *, label_count)};
    import_storage(graph);
    array_each (instruction, &graph->source->code) {
        if (instruction->op == OP_LABEL)
            import_label(&builder, instruction);
        else if (instruction->op == OP_BRANCH)
            import_branch(&builder, instruction);
        else
            import_instruction(&builder, instruction);
        if (instruction->op == OP_RETURN)
            builder.current = add_block(graph, NULL);
    }

    const Function *function = graph->function;
    Span closing_brace = {function->span.source, MAXIMUM(function->last_line, function->span.line)};
    Block *exit = add_block(graph, NULL);
    append_node(graph, exit,
                instruction_new(OP_RETURN, value_widened(graph->source->result), closing_brace));
    end_with_jump(graph, builder.current, exit);
    share_exit(graph, exit);
    analyse_flow(graph);
}
