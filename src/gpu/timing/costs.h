/* What each device instruction asks of an SM, worked out once for a program and a machine. */
#pragma once

#include "gpu/counters.h"
#include "gpu/execute/executor.h"
#include "gpu/timing/queue.h"

typedef enum { COST_PLAIN, COST_ACCESS, COST_SHUFFLE, COST_BRANCH, COST_BARRIER } CostKind;

typedef struct Cost {
    int pc;
    CostKind kind;
    Unit unit;
    Tick issue_time, unit_time; /* For how long it takes up the scheduler, and its unit. */
    Tick read_time;             /* For its operands to come from the register file. */
    bool shares_operand;        /* With the instruction before it. */
    int latency;
    int flops;                 /* For each lane. */
    StallReason result_reason; /* Of a warp that waits for its result, */
    StallReason busy_reason;   /* and of one that waits for its unit. */
    int crossing_latency;      /* For an operand that comes from another unit. */
    bool ends_thread;
    bool waits_for_all; /* Calls and returns do, since they change the set of registers. */
    int result_count, register_count;
    int *registers; /* Those written, then those read. */
} Cost;

typedef struct Costs {
    ARRAY(Cost) list;
    int *index_of_pc;   /* Into the list; unused for host code. */
    int call_registers; /* The most that any function which a kernel calls has. */
} Costs;

/* Lives in the executor's heap. */
void costs_set_up(Costs *costs, const Executor *executor);
