/* Code emission: writes a finished graph out as the machine's instructions. Virtual registers
 * become real ones, slots become offsets in the frame, and edges become branches. An edge to the
 * next block needs no instruction, since control falls through. */
#include "compiler/backend/backend.h"
#include "compiler/backend/liveness.h"
#include "compiler/backend/variable_locations.h"
#include "compiler/ir/loops.h"
#include "compiler/ir/operands.h"
#include "compiler/ir/queries.h"

/* Offsets in a frame are ints. No stack is anywhere near as large. */
enum { MAX_FRAME_BYTES = 1 << 30 };

typedef struct CodeEmitter {
    FlowGraph *graph;
    const RegisterAllocation *allocation;
    int *slot_offsets;     /* NONE for a slot that is no longer used. */
    int *pcs;              /* For each node. */
    BasicBlock **arrivals; /* For each block, where going to it really leads. */
} CodeEmitter;

/* Unused bytes beside a variable of instrumented code, for a stray pointer to land in. A larger
 * array is missed by more. Each thread has a frame, so a GPU's get less. */
static int red_zone(const FlowGraph *graph, const FrameSlot *slot)
{
    enum { LEAST = 32, MOST_ON_DEVICE = 128, MOST_ON_HOST = 1024 };
    if (!graph->program->is_instrumented || !slot->piece.size)
        return 0;
    return CLAMP(slot->size, LEAST, graph->is_device ? MOST_ON_DEVICE : MOST_ON_HOST);
}

/* Only the slots that some operand still names take room. Gives the size of the frame. */
static int64_t lay_out_frame(const CodeEmitter *emitter)
{
    const FlowGraph *graph = emitter->graph;
    int *offsets = emitter->slot_offsets;
    for (int i = 0; i < graph->slots.count; i++)
        offsets[i] = NONE;
    each_block (block, graph)
        each_node (node, block)
            each_operand (operand, node)
                if (operand->kind == OPERAND_FRAME)
                    offsets[operand->index] = 0;
    int64_t size = 0;
    int last_zone = 0;
    for (int i = 0; i < graph->slots.count && size <= MAX_FRAME_BYTES; i++) {
        if (offsets[i] == NONE)
            continue;
        const FrameSlot *slot = &graph->slots.items[i];
        int zone = MAXIMUM(last_zone, red_zone(graph, slot));
        size = ROUND_UP(size + zone, slot->alignment);
        offsets[i] = (int)size;
        size += slot->size;
        last_zone = red_zone(graph, slot);
        graph->function->frame_red_bytes += zone;
        if (graph->program->is_instrumented)
            arena_push(&graph->program->arena, &graph->function->frame_objects,
                       (FrameObject){.offset = offsets[i],
                                     .size = slot->size,
                                     .variable = slot->piece.size ? slot->piece.variable : NONE});
    }
    graph->function->frame_red_bytes += last_zone;
    return ROUND_UP(size + last_zone, FRAME_UNIT);
}

static Operand export_operand(const CodeEmitter *emitter, Operand operand)
{
    if (is_register(operand))
        return in_register(emitter->allocation->assigned[operand.index]);
    if (operand.kind == OPERAND_FRAME)
        return (Operand){.kind = OPERAND_FRAME,
                         .bits = operand.bits + emitter->slot_offsets[operand.index]};
    return operand;
}

/* True for a move whose two sides were given the same register. */
static bool is_needless(const CodeEmitter *emitter, const IrNode *node)
{
    return node->instruction.op == OP_MOVE && is_register(node->instruction.operands[0]) &&
           operands_equal(export_operand(emitter, node->instruction.operands[0]),
                          export_operand(emitter, result_of(node)));
}

/* Every instruction needs a line to be shown at. One that has none takes that of the last. */
static void push(const CodeEmitter *emitter, Instruction instruction)
{
    Program *program = emitter->graph->program;
    if (!instruction.span.source) {
        bool is_first = program->code.count == emitter->graph->function->first_pc;
        instruction.span =
            is_first ? emitter->graph->function->span : array_last(&program->code)->span;
    }
    arena_push(&program->arena, &program->code, instruction);
}

static void emit_node(const CodeEmitter *emitter, IrNode *node)
{
    Instruction instruction = node->instruction;
    assert(!opcode_has(instruction.op, OPCODE_IR_ONLY));
    for (int i = 0; i < INLINE_OPERANDS; i++)
        instruction.operands[i] = export_operand(emitter, instruction.operands[i]);
    instruction_unshare_results(&emitter->graph->program->arena, &instruction);
    for (int *result = instruction.results; result && *result != NONE;
         result = next_result(&instruction, result))
        *result = emitter->allocation->assigned[*result];
    instruction.guard =
        is_register(node->guard) ? export_operand(emitter, node->guard).index : NONE;
    Argument *arguments = NULL;
    if (node->inputs.count)
        arguments = arena_array(&emitter->graph->program->arena, Argument, node->inputs.count);
    for (int i = 0; i < node->inputs.count; i++) {
        const NodeInput *input = &node->inputs.items[i];
        arguments[i] =
            (Argument){.operand = export_operand(emitter, input->operand), .type = input->type};
    }
    instruction.arguments = arguments;
    instruction.argument_count = node->inputs.count;
    push(emitter, instruction);
}

/* Coalescing leaves some blocks with nothing but a jump forward; branches go straight past them. */
static void find_arrivals(const CodeEmitter *emitter)
{
    for (BasicBlock *block = emitter->graph->last; block; block = block->previous) {
        const BasicBlock *target = block->successors[0];
        bool only_jumps = target && !is_conditional(block) && target->index > block->index &&
                          block != emitter->graph->first && !is_loop_header(block);
        for (const IrNode *node = block->first; only_jumps && node != block->last;
             node = node->next)
            only_jumps = is_needless(emitter, node);
        emitter->arrivals[block->index] = only_jumps ? emitter->arrivals[target->index] : block;
    }
}

/* Until all pcs are known, a branch's target is the position of a node. */
static void emit_branch(const CodeEmitter *emitter, const BasicBlock *from, const BasicBlock *to,
                        int guard, bool negated)
{
    Instruction branch = instruction_new(OP_BRANCH, VALUE_NONE, from->last->instruction.span);
    branch.target = to->first->position;
    /* Threads that are done need not wait for the others, as they have no caller to go back to. */
    if (emitter->graph->optimise && emitter->graph->function->kind == FUNCTION_KERNEL &&
        to->first->instruction.op == OP_RETURN)
        branch = instruction_new(OP_RETURN, VALUE_NONE, branch.span);
    branch.guard = guard;
    branch.guard_negated = negated;
    push(emitter, branch);
}

static void emit_terminator(const CodeEmitter *emitter, const BasicBlock *block)
{
    const BasicBlock *next = block->next;
    while (next && emitter->arrivals[next->index] != next)
        next = next->next;
    const BasicBlock *taken = emitter->arrivals[block->successors[0]->index];
    const BasicBlock *otherwise =
        is_conditional(block) ? emitter->arrivals[block->successors[1]->index] : taken;
    if (taken != otherwise) {
        assert(is_register(block->last->instruction.operands[0]) &&
               "conditions have been legalised");
        int guard = export_operand(emitter, block->last->instruction.operands[0]).index;
        /* Of two branches, the one that closes a loop comes last. */
        bool negated = taken == next || (otherwise != next && taken->index <= block->index);
        emit_branch(emitter, block, negated ? otherwise : taken, guard, negated);
        otherwise = negated ? taken : otherwise;
    }
    if (otherwise != next)
        emit_branch(emitter, block, otherwise, NONE, false);
}

static void emit_block(const CodeEmitter *emitter, const BasicBlock *block)
{
    bool is_skipped = emitter->arrivals[block->index] != block;
    each_node (node, block) {
        emitter->pcs[node->position] = emitter->graph->program->code.count;
        if (is_skipped || is_needless(emitter, node))
            continue;
        if (node->instruction.op == OP_BRANCH)
            emit_terminator(emitter, block);
        else
            emit_node(emitter, node);
    }
}

bool emit_function(FlowGraph *graph, const RegisterAllocation *allocation, Diagnostics *diagnostics)
{
    Program *program = graph->program;
    Function *function = graph->function;
    CodeEmitter emitter = {.graph = graph,
                           .allocation = allocation,
                           .slot_offsets = arena_array(graph->scratch, int, graph->slots.count),
                           .pcs = arena_array(graph->scratch, int, allocation->node_count + 1),
                           .arrivals =
                               arena_array(graph->scratch, BasicBlock *, graph->blocks.count)};
    int64_t frame_bytes = lay_out_frame(&emitter);
    if (frame_bytes > MAX_FRAME_BYTES) {
        report_error(diagnostics, function->span,
                     "the local variables of '%s' take more than 1 GiB, which no stack can hold; "
                     "allocate large arrays with malloc or cudaMalloc",
                     function->name);
        return false;
    }
    function->frame_bytes = (int)frame_bytes;
    function->register_count = allocation->register_count;
    function->spilled_bytes = allocation->spilled_bytes;
    function->first_pc = program->code.count;
    find_arrivals(&emitter);
    each_block (block, graph)
        emit_block(&emitter, block);
    function->end_pc = emitter.pcs[allocation->node_count] = program->code.count;
    /* Backpatching: only now is the pc of every target known. */
    for (int pc = function->first_pc; pc < function->end_pc; pc++)
        if (program->code.items[pc].op == OP_BRANCH)
            program->code.items[pc].target = emitter.pcs[program->code.items[pc].target];
    place_variables(graph, allocation, emitter.pcs, emitter.slot_offsets);
    return true;
}
