/* Builds the control-flow graph: cuts a function's list of instructions into basic blocks.
 *
 * A block starts at each label, and after each branch or return. Where the list fell through to a
 * label, the block gets an explicit jump, so that blocks can be laid out in any order. That makes
 * some empty and unreachable blocks, which later steps remove. */
#include "compiler/ir/cfg.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/operands.h"

typedef struct GraphBuilder {
    FlowGraph *graph;
    BasicBlock *current;
    BasicBlock **labels; /* For each label: its block, or NULL. */
} GraphBuilder;

/* Clears the fields that the kind leaves unused, so that equal operands compare equal. */
static Operand import_operand(const FlowGraph *graph, Operand operand)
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

static void import_instruction(GraphBuilder *builder, const Instruction *instruction)
{
    FlowGraph *graph = builder->graph;
    IrNode *node = append_node(graph, builder->current, *instruction);
    node->instruction.variable = NONE;
    for (int i = 0; i < INLINE_OPERANDS; i++)
        node->instruction.operands[i] = import_operand(graph, instruction->operands[i]);
    for (int i = 0; i < instruction->argument_count; i++) {
        Argument argument = instruction->arguments[i];
        NodeInput input = {.operand = import_operand(graph, argument.operand),
                           .type = argument.type};
        arena_push(graph->arena, &node->inputs, input);
    }
}

/* A forward branch names a block before its label has been met. */
static BasicBlock *block_of_label(GraphBuilder *builder, int label)
{
    if (!builder->labels[label])
        builder->labels[label] = add_block(builder->graph, NULL);
    return builder->labels[label];
}

static void import_label(GraphBuilder *builder, const Instruction *label)
{
    BasicBlock *block = block_of_label(builder, label->label);
    block->unroll = label->unrolling;
    move_block(builder->graph, block, NULL);
    end_with_jump(builder->graph, builder->current, block);
    if (!builder->current->last->instruction.span.source)
        builder->current->last->instruction.span = label->span;
    builder->current = block;
}

static void import_branch(GraphBuilder *builder, const Instruction *branch)
{
    FlowGraph *graph = builder->graph;
    BasicBlock *target = block_of_label(builder, branch->target), *next = add_block(graph, NULL);
    if (branch->guard == NONE)
        end_with_jump(graph, builder->current, target);
    else if (branch->guard_negated)
        end_with_branch(graph, builder->current, in_register(branch->guard), next, target);
    else
        end_with_branch(graph, builder->current, in_register(branch->guard), target, next);
    builder->current->last->instruction.span = branch->span;
    builder->current = next;
}

static void import_storage(FlowGraph *graph)
{
    array_each (type, &graph->source->registers)
        add_register(graph, *type);
    array_each (slot, &graph->source->slots) {
        FrameSlot imported = {.size = slot->size, .alignment = MAXIMUM(slot->alignment, 1)};
        const Source *source = slot->variable == NONE
                                   ? NULL
                                   : graph->program->variables.items[slot->variable].span.source;
        /* The variables of our own headers are never shown. */
        if (source && !source->is_system)
            imported.piece =
                (VariablePiece){.variable = slot->variable, .offset = 0, .size = slot->size};
        add_slot(graph, imported);
    }
}

/* Lanes that return early wait in the last block, and go back to the caller with the others. */
static void share_exit(FlowGraph *graph, BasicBlock *exit)
{
    ValueType type = graph->source->result;
    IrNode *leave = exit->last;
    if (type != VALUE_NONE)
        leave->instruction.operands[0] = in_register(add_register(graph, type));
    each_block (block, graph) {
        IrNode *last = block->last;
        if (block == exit || last->instruction.op != OP_RETURN)
            continue;
        if (type != VALUE_NONE && last->instruction.operands[0].kind != OPERAND_NONE)
            insert_move(graph, last, leave->instruction.operands[0].index,
                        last->instruction.operands[0]);
        end_with_jump(graph, block, exit);
    }
}

void build_cfg(FlowGraph *graph)
{
    assert(!graph->first);
    int label_count = 0;
    array_each (instruction, &graph->source->code)
        if (instruction->op == OP_LABEL)
            label_count = MAXIMUM(label_count, instruction->label + 1);
    GraphBuilder builder = {.graph = graph,
                            .current = add_block(graph, NULL),
                            .labels = arena_array(graph->scratch, BasicBlock *, label_count)};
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
    Span closing_brace = {.source = function->span.source,
                          .line = MAXIMUM(function->last_line, function->span.line)};
    /* Control may run off the end of the function. */
    BasicBlock *exit = add_block(graph, NULL);
    append_node(graph, exit,
                instruction_new(OP_RETURN, value_widened(graph->source->result), closing_brace));
    end_with_jump(graph, builder.current, exit);
    share_exit(graph, exit);
    analyse_cfg(graph);
}
