/* Instruction scheduling. A warp issues in order and stalls only when it needs a result, so loads
 * that are issued early overlap their waits:
 *
 *     load a; use a; load b; use b   =>   load a; load b; use a; use b
 *
 * This is list scheduling. The dependences within a block form a directed acyclic graph (DAG). Of
 * the nodes whose predecessors are done, it takes the one that can issue soonest, and of those the
 * one with the longest critical path.
 *
 * Every value in flight holds a register, and registers limit how many warps an SM can hold. So the
 * scheduler runs ahead only within a budget of registers. */
#include "compiler/backend/backend.h"
#include "compiler/backend/liveness.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/operands.h"
#include "compiler/ir/queries.h"
#include "compiler/passes/analysis/alias.h"

/* The scheduler's own rough guesses, in cycles, sized after an H100. They are built in, and do not
 * come from the machine's description, so every machine gets the order that suits an H100. They
 * decide only that order: the simulator takes all its timing from the description. */
enum {
    ASSUMED_ARITHMETIC_LATENCY = 4,
    ASSUMED_CONDITION_LATENCY = 13,
    /* One figure for shared, constant and local memory, shuffles, divisions and math functions. */
    ASSUMED_ON_CHIP_LATENCY = 24,
    /* Global memory and textures, at about the cost of a hit in the L2 cache. The compiler cannot
     * know whether L1 will be faster or DRAM slower. */
    ASSUMED_GLOBAL_LATENCY = 280,
    /* Four schedulers share one load/store unit. */
    ASSUMED_ACCESS_INTERVAL = 4,
};

enum {
    /* With 32 registers, less those reserved and one lost to gaps, an SM holds all its warps. */
    FULL_OCCUPANCY_BUDGET = 29,
    /* For code that needs more than that anyway. */
    EXTRA_BUDGET = 10,
    /* With more than 64 a block of 1024 threads could not be launched at all. */
    FULL_BLOCK_BUDGET = 60,
    /* Nodes are compared pairwise, so a long block is scheduled in pieces. */
    MAX_REGION = 256,
    /* How far beyond the first unscheduled node the next may be taken from. */
    WINDOW = 64,
};

typedef struct DagNode {
    IrNode *node;
    ARRAY(int) successors; /* Later nodes; negative (~index) where only the order matters. */
    int waits_for;         /* Predecessors that are not yet done. */
    int ready_at;          /* The cycle in which its operands will have arrived. */
    int critical_path; /* Cycles from its issue to the end of the longest chain that starts with it.
                        */
    bool is_done;
} DagNode;

typedef struct ListScheduler {
    FlowGraph *graph;
    RegisterAllocation liveness;
    const int *pressure;
    int budget;
    int *producers;  /* For each register: one more than the position of the node that writes it. */
    int *reads_left; /* For each register: by the region's nodes that are not yet done. */
    DagNode dag[MAX_REGION]; /* The region: a run of nodes with no boundary among them. */
    int count, first_position;
    int now, next_access; /* In cycles. */
} ListScheduler;

static int latency_of(const IrNode *node)
{
    const Instruction *instruction = &node->instruction;
    if (instruction_is_access(instruction))
        return instruction->space == SPACE_GLOBAL || instruction->space == SPACE_GENERIC
                   ? ASSUMED_GLOBAL_LATENCY
                   : ASSUMED_ON_CHIP_LATENCY;
    if (opcode_has(instruction->op, OPCODE_SAMPLES))
        return ASSUMED_GLOBAL_LATENCY;
    if (opcode_has(instruction->op, OPCODE_DIVIDES) || instruction->op == OP_MATH ||
        instruction->op == OP_SHUFFLE)
        return ASSUMED_ON_CHIP_LATENCY;
    return instruction->op == OP_COMPARE ? ASSUMED_CONDITION_LATENCY : ASSUMED_ARITHMETIC_LATENCY;
}

/* Nothing moves across these. They include the moves that phis became, the only nodes that write a
 * register that is written elsewhere too. */
static bool is_boundary(const IrNode *node)
{
    Opcode op = node->instruction.op;
    if (op == OP_MOVE)
        return !node_is_pure(node) || node->instruction.operands[0].kind != OPERAND_SPECIAL ||
               node->instruction.operands[0].index > SPECIAL_THREAD_Z;
    return opcode_has(op, OPCODE_ORDERS_MEMORY | OPCODE_CALLS | OPCODE_ENDS_BLOCK | OPCODE_IR_ONLY);
}

/* Dependences through memory, where `a` comes first. Two plain loads have none. */
static bool must_keep_order(const FlowGraph *graph, const IrNode *a, const IrNode *b)
{
    if (node_has_side_effect(a) && node_has_side_effect(b))
        return true;
    if (node_has_side_effect(a))
        return instruction_is_access(&b->instruction) && may_clobber(graph, a, b);
    return instruction_is_access(&a->instruction) && may_clobber(graph, b, a);
}

static void add_dependence(ListScheduler *scheduler, int before, int after, bool needs_result)
{
    arena_push(scheduler->graph->scratch, &scheduler->dag[before].successors,
               needs_result ? after : ~after);
    scheduler->dag[after].waits_for++;
}

static bool reads(IrNode *node, Operand value)
{
    each_operand (operand, node)
        if (operands_equal(*operand, value))
            return true;
    return false;
}

static bool outlives_region(const ListScheduler *scheduler, int index)
{
    const LiveInterval *life = &scheduler->liveness.intervals[index];
    int end = 2 * (scheduler->first_position + scheduler->count);
    int found = first_range_after(life, end);
    return found < life->count && life->items[found].start <= end;
}

/* A counter's next value waits for the reads of its last, so that the two can share a register. */
static void keep_update_last(ListScheduler *scheduler, int index)
{
    IrNode *node = scheduler->dag[index].node;
    Operand old = node->instruction.operands[node->instruction.op == OP_MULTIPLY_ADD_WIDE ? 2 : 0];
    if (!node_is_pure(node) || !is_register(old) || outlives_region(scheduler, old.index) ||
        !outlives_region(scheduler, node->instruction.results[0]))
        return;
    for (int i = 0; i < index; i++)
        if (reads(scheduler->dag[i].node, old))
            add_dependence(scheduler, i, index, false);
}

/* Within a region each register is written once, so among registers only true dependences (a read
 * after a write) exist. */
static void find_dependences(ListScheduler *scheduler)
{
    int accesses[MAX_REGION], access_count = 0;
    for (int i = 0; i < scheduler->count; i++) {
        IrNode *node = scheduler->dag[i].node;
        each_operand (operand, node) {
            int producer = is_register(*operand) ? scheduler->producers[operand->index] - 1 : NONE;
            if (producer >= scheduler->first_position)
                add_dependence(scheduler, producer - scheduler->first_position, i, true);
        }
        each_result (result, node)
            scheduler->producers[*result] = node->position + 1;
        keep_update_last(scheduler, i);
        if (node_is_pure(node))
            continue;
        for (int j = 0; j < access_count; j++)
            if (must_keep_order(scheduler->graph, scheduler->dag[accesses[j]].node, node))
                add_dependence(scheduler, accesses[j], i, false);
        accesses[access_count++] = i;
    }
}

static void build_dag(ListScheduler *scheduler)
{
    for (int i = 0; i < scheduler->count; i++) {
        DagNode *item = &scheduler->dag[i];
        item->successors.count = item->waits_for = item->ready_at = 0;
        item->is_done = false;
        each_operand (operand, item->node)
            if (is_register(*operand))
                scheduler->reads_left[operand->index]++;
    }
    find_dependences(scheduler);
    for (int i = scheduler->count - 1; i >= 0; i--) {
        DagNode *item = &scheduler->dag[i];
        int latency = item->node->instruction.results[0] == NONE ? 1 : latency_of(item->node);
        item->critical_path = latency;
        array_each (successor, &item->successors) {
            int after = *successor < 0 ? 1 + scheduler->dag[~*successor].critical_path
                                       : latency + scheduler->dag[*successor].critical_path;
            item->critical_path = MAXIMUM(item->critical_path, after);
        }
    }
}

/* How many more registers are in use after `node` than before it. */
static int growth(const ListScheduler *scheduler, IrNode *node)
{
    const VirtualRegister *registers = scheduler->graph->registers.items;
    int change = 0;
    each_result (result, node)
        change += value_registers(registers[*result].type);
    each_operand (operand, node)
        if (is_register(*operand) && !--scheduler->reads_left[operand->index] &&
            !outlives_region(scheduler, operand->index))
            change -= value_registers(registers[operand->index].type);
    each_operand (operand, node)
        if (is_register(*operand))
            scheduler->reads_left[operand->index]++;
    return change;
}

static int start_of(const ListScheduler *scheduler, const DagNode *item)
{
    int unit_free = instruction_is_access(&item->node->instruction) ? scheduler->next_access : 0;
    return MAXIMUM(MAXIMUM(item->ready_at, scheduler->now), unit_free);
}

/* The node that can issue soonest, and of those the most urgent. The first in the source's order is
 * always allowed; any other must fit the budget. */
static int pick(const ListScheduler *scheduler, int first, int room)
{
    int best = first;
    for (int i = first + 1; i < MINIMUM(first + WINDOW, scheduler->count); i++) {
        const DagNode *item = &scheduler->dag[i], *rival = &scheduler->dag[best];
        if (item->is_done || item->waits_for)
            continue;
        int sooner = start_of(scheduler, rival) - start_of(scheduler, item);
        if ((sooner > 0 || (sooner == 0 && item->critical_path > rival->critical_path)) &&
            growth(scheduler, item->node) <= MAXIMUM(room, 0))
            best = i;
    }
    return best;
}

static void issue(ListScheduler *scheduler, DagNode *item)
{
    int now = start_of(scheduler, item);
    scheduler->now = now + 1;
    if (instruction_is_access(&item->node->instruction))
        scheduler->next_access = now + ASSUMED_ACCESS_INTERVAL;
    item->is_done = true;
    each_operand (operand, item->node)
        if (is_register(*operand))
            scheduler->reads_left[operand->index]--;
    array_each (successor, &item->successors) {
        DagNode *next = &scheduler->dag[*successor < 0 ? ~*successor : *successor];
        next->waits_for--;
        next->ready_at =
            MAXIMUM(next->ready_at, now + (*successor < 0 ? 1 : latency_of(item->node)));
    }
}

/* Gives the most registers that the order needs. */
static int find_order(ListScheduler *scheduler, int budget, IrNode **order)
{
    build_dag(scheduler);
    int in_use = scheduler->pressure[2 * scheduler->first_position], peak = 0, first = 0;
    scheduler->now = scheduler->next_access = 0;
    for (int i = 0; i < scheduler->count; i++) {
        while (scheduler->dag[first].is_done)
            first++;
        DagNode *item = &scheduler->dag[pick(scheduler, first, budget - in_use)];
        assert(!item->waits_for && "the first node that is left waits for nothing");
        in_use += growth(scheduler, item->node);
        peak = MAXIMUM(peak, in_use);
        issue(scheduler, item);
        order[i] = item->node;
    }
    return peak;
}

/* If no order fits the budget, the region keeps the order that it has. */
static void schedule_region(ListScheduler *scheduler, IrNode *end)
{
    IrNode *order[MAX_REGION];
    /* Running ahead up to the budget can leave no room for what the next node in order needs. */
    for (int budget = scheduler->budget; scheduler->count > 1 && budget > 0;) {
        int excess = find_order(scheduler, budget, order) - scheduler->budget;
        if (excess <= 0) {
            for (int i = 0; i < scheduler->count; i++)
                move_node(order[i], end);
            break;
        }
        budget -= MAXIMUM(excess, (scheduler->budget - budget) / 2);
    }
    scheduler->count = 0;
}

/* Registers are free up to the next step at which an SM would hold fewer warps. */
static int choose_budget(const ListScheduler *scheduler)
{
    int needed = 0;
    for (int time = 0; time < 2 * scheduler->liveness.node_count; time++)
        needed = MAXIMUM(needed, scheduler->pressure[time]);
    int budget = needed <= FULL_OCCUPANCY_BUDGET ? FULL_OCCUPANCY_BUDGET : needed + EXTRA_BUDGET;
    if (needed <= FULL_BLOCK_BUDGET)
        budget = MINIMUM(budget, FULL_BLOCK_BUDGET);
    return MINIMUM(budget, scheduler->graph->register_limit - 1);
}

void schedule_instructions(FlowGraph *graph)
{
    ListScheduler *scheduler = arena_new(graph->scratch, ListScheduler);
    scheduler->graph = graph;
    scheduler->liveness = analyse_liveness(graph);
    scheduler->pressure = find_pressure(graph, &scheduler->liveness);
    scheduler->budget = choose_budget(scheduler);
    scheduler->producers = arena_array(graph->scratch, int, graph->registers.count);
    scheduler->reads_left = arena_array(graph->scratch, int, graph->registers.count);
    each_block (block, graph) {
        each_node (node, block) {
            if (is_boundary(node) || scheduler->count == MAX_REGION)
                schedule_region(scheduler, node);
            if (is_boundary(node))
                continue;
            if (!scheduler->count)
                scheduler->first_position = node->position;
            scheduler->dag[scheduler->count++].node = node;
        }
    }
}
