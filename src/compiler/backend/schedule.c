/* Reorders each block so that a warp has something to do while it waits. A warp issues in order and
 * stalls only when it needs a result, so loads that are issued early overlap their waits.
 *
 * Every value in flight holds a register, and registers limit how many warps an SM can hold, so
 * the scheduler runs ahead only within a budget. */
#include "compiler/backend/registers.h"
#include "compiler/passes/passes.h"

enum {
    /* Cycles on an H100, roughly. Only their proportions matter here. */
    ARITHMETIC_LATENCY = 4,
    CONDITION_LATENCY = 13,
    SHORT_LATENCY = 24,
    GLOBAL_LATENCY = 280,
    /* Four schedulers share one load/store unit. */
    ACCESS_INTERVAL = 4,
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

typedef struct Task {
    Node *node;
    ARRAY(int) followers; /* Later tasks; negative (~index) where only the order matters. */
    int waits_for, ready_at;
    int height; /* Cycles from its issue to the end of the longest chain that starts with it. */
    bool is_done;
} Task;

typedef struct Scheduler {
    Graph *graph;
    Allocation lives;
    const int *pressure;
    int budget;
    int *producers;  /* For each register: one more than the position of the node that writes it. */
    int *reads_left; /* For each register: by the region's tasks that are not yet done. */
    Task tasks[MAX_REGION];
    int count, first_position;
    int now, next_access; /* In cycles. */
} Scheduler;

static int latency_of(const Node *node)
{
    const Instruction *is = &node->is;
    if (instruction_is_access(is))
        return is->space == SPACE_GLOBAL || is->space == SPACE_GENERIC ? GLOBAL_LATENCY
                                                                       : SHORT_LATENCY;
    if (opcode_has(is->op, OPCODE_SAMPLES))
        return GLOBAL_LATENCY;
    if (opcode_has(is->op, OPCODE_DIVIDES) || is->op == OP_MATH || is->op == OP_SHUFFLE)
        return SHORT_LATENCY;
    return is->op == OP_COMPARE ? CONDITION_LATENCY : ARITHMETIC_LATENCY;
}

/* Nothing moves across these. They include the moves that phis became, the only nodes that write a
 * register that is written elsewhere too. */
static bool is_boundary(const Node *node)
{
    Opcode op = node->is.op;
    if (op == OP_MOVE)
        return !node_is_pure(node) || node->is.operands[0].kind != OPERAND_SPECIAL ||
               node->is.operands[0].index > SPECIAL_THREAD_Z;
    return opcode_has(op, OPCODE_ORDERS_MEMORY | OPCODE_CALLS | OPCODE_ENDS_BLOCK | OPCODE_IR_ONLY);
}

static bool must_keep_order(const Graph *graph, const Node *a, const Node *b)
{
    if (node_has_effect(a) && node_has_effect(b))
        return true;
    if (node_has_effect(a))
        return instruction_is_access(&b->is) && may_overwrite(graph, a, b);
    return instruction_is_access(&a->is) && may_overwrite(graph, b, a);
}

static void add_dependence(Scheduler *scheduler, int before, int after, bool needs_result)
{
    arena_push(scheduler->graph->scratch, &scheduler->tasks[before].followers,
               needs_result ? after : ~after);
    scheduler->tasks[after].waits_for++;
}

static bool reads(Node *node, Operand value)
{
    each_operand (operand, node)
        if (operands_equal(*operand, value))
            return true;
    return false;
}

static bool outlives_region(const Scheduler *scheduler, int index)
{
    const Ranges *life = &scheduler->lives.lives[index];
    int end = 2 * (scheduler->first_position + scheduler->count);
    int found = first_range_after(life, end);
    return found < life->count && life->items[found].start <= end;
}

/* A counter's next value waits for the reads of its last, so that the two can share a register. */
static void keep_update_last(Scheduler *scheduler, int index)
{
    Node *node = scheduler->tasks[index].node;
    Operand old = node->is.operands[node->is.op == OP_MULTIPLY_ADD_WIDE ? 2 : 0];
    if (!node_is_pure(node) || !is_register(old) || outlives_region(scheduler, old.index) ||
        !outlives_region(scheduler, node->is.results[0]))
        return;
    for (int i = 0; i < index; i++)
        if (reads(scheduler->tasks[i].node, old))
            add_dependence(scheduler, i, index, false);
}

static void find_dependences(Scheduler *scheduler)
{
    int accesses[MAX_REGION], access_count = 0;
    for (int i = 0; i < scheduler->count; i++) {
        Node *node = scheduler->tasks[i].node;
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
            if (must_keep_order(scheduler->graph, scheduler->tasks[accesses[j]].node, node))
                add_dependence(scheduler, accesses[j], i, false);
        accesses[access_count++] = i;
    }
}

static void prepare_tasks(Scheduler *scheduler)
{
    for (int i = 0; i < scheduler->count; i++) {
        Task *task = &scheduler->tasks[i];
        task->followers.count = task->waits_for = task->ready_at = 0;
        task->is_done = false;
        each_operand (operand, task->node)
            if (is_register(*operand))
                scheduler->reads_left[operand->index]++;
    }
    find_dependences(scheduler);
    for (int i = scheduler->count - 1; i >= 0; i--) {
        Task *task = &scheduler->tasks[i];
        int latency = task->node->is.results[0] == NONE ? 1 : latency_of(task->node);
        task->height = latency;
        array_each (follower, &task->followers) {
            int after = *follower < 0 ? 1 + scheduler->tasks[~*follower].height
                                      : latency + scheduler->tasks[*follower].height;
            task->height = MAXIMUM(task->height, after);
        }
    }
}

/* How many more registers are in use after `node` than before it. */
static int growth(const Scheduler *scheduler, Node *node)
{
    const Register *registers = scheduler->graph->registers.items;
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

static int start_of(const Scheduler *scheduler, const Task *task)
{
    int unit_free = instruction_is_access(&task->node->is) ? scheduler->next_access : 0;
    return MAXIMUM(MAXIMUM(task->ready_at, scheduler->now), unit_free);
}

/* The task that can issue soonest, and of those the most urgent. The first in the source's order is
 * always allowed; any other must fit the budget. */
static int pick(const Scheduler *scheduler, int first, int room)
{
    int best = first;
    for (int i = first + 1; i < MINIMUM(first + WINDOW, scheduler->count); i++) {
        const Task *task = &scheduler->tasks[i], *rival = &scheduler->tasks[best];
        if (task->is_done || task->waits_for)
            continue;
        int sooner = start_of(scheduler, rival) - start_of(scheduler, task);
        if ((sooner > 0 || (sooner == 0 && task->height > rival->height)) &&
            growth(scheduler, task->node) <= MAXIMUM(room, 0))
            best = i;
    }
    return best;
}

static void issue(Scheduler *scheduler, Task *task)
{
    int now = start_of(scheduler, task);
    scheduler->now = now + 1;
    if (instruction_is_access(&task->node->is))
        scheduler->next_access = now + ACCESS_INTERVAL;
    task->is_done = true;
    each_operand (operand, task->node)
        if (is_register(*operand))
            scheduler->reads_left[operand->index]--;
    array_each (follower, &task->followers) {
        Task *next = &scheduler->tasks[*follower < 0 ? ~*follower : *follower];
        next->waits_for--;
        next->ready_at =
            MAXIMUM(next->ready_at, now + (*follower < 0 ? 1 : latency_of(task->node)));
    }
}

/* Gives the most registers that the order needs. */
static int find_order(Scheduler *scheduler, int budget, Node **order)
{
    prepare_tasks(scheduler);
    int in_use = scheduler->pressure[2 * scheduler->first_position], peak = 0, first = 0;
    scheduler->now = scheduler->next_access = 0;
    for (int i = 0; i < scheduler->count; i++) {
        while (scheduler->tasks[first].is_done)
            first++;
        Task *task = &scheduler->tasks[pick(scheduler, first, budget - in_use)];
        in_use += growth(scheduler, task->node);
        peak = MAXIMUM(peak, in_use);
        issue(scheduler, task);
        order[i] = task->node;
    }
    return peak;
}

static void schedule_region(Scheduler *scheduler, Node *end)
{
    Node *order[MAX_REGION];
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

static int choose_budget(const Scheduler *scheduler)
{
    int needed = 0;
    for (int time = 0; time < 2 * scheduler->lives.node_count; time++)
        needed = MAXIMUM(needed, scheduler->pressure[time]);
    int budget = needed <= FULL_OCCUPANCY_BUDGET ? FULL_OCCUPANCY_BUDGET : needed + EXTRA_BUDGET;
    if (needed <= FULL_BLOCK_BUDGET)
        budget = MINIMUM(budget, FULL_BLOCK_BUDGET);
    return MINIMUM(budget, scheduler->graph->register_limit - 1);
}

void schedule(Graph *graph)
{
    Scheduler *scheduler = arena_new(graph->scratch, Scheduler);
    scheduler->graph = graph;
    scheduler->lives = find_lives(graph);
    scheduler->pressure = find_pressure(graph, &scheduler->lives);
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
            scheduler->tasks[scheduler->count++].node = node;
        }
    }
}
