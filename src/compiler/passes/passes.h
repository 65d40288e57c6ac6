/* The passes, a file each. generate.c says in which order they run. */
#pragma once

#include "compiler/ir/graph.h"

/* A slot of more bytes could never fit in a thread's 255 registers. */
enum { MAX_PROMOTED_BYTES = 1024 };

/* build.c */
void build_graph(Graph *graph);

/* shared.c: gives shared symbols their addresses, before any code is built. */
bool lay_out_shared_memory(IrModule *module, Diagnostics *diagnostics);

/* ssa.c */
void enter_single_assignment(Graph *graph);
void leave_single_assignment(Graph *graph);

/* inline.c: `callees` has, for each function, its finished graph or NULL. */
void inline_calls(Graph *graph, Graph *const *callees);

/* copies.c */
void loop_large_copies(Graph *graph);

void expand_slot_copies(Graph *graph);
void expand_all_copies(Graph *graph);

/* parameters.c */
bool is_parameter_address(const Graph *graph, Operand operand);
bool copies_parameter(const Graph *graph);
void read_parameters_in_place(Graph *graph);

/* slots.c. These leave single assignment form if they find a slot to promote. */
void promote_slots(Graph *graph);
void promote_variables(Graph *graph);

/* Otherwise each caller that inlines the function would take them on. */
void drop_unused_slots(Graph *graph);

typedef struct SlotShape {
    uint8_t *types; /* For each byte, the widest ValueType that it is accessed in. May be NULL. */
    int stores;
    Operand stored; /* By the last of them. */
    bool escapes;
} SlotShape;

SlotShape *survey_slots(Graph *graph);
void shape_add(Graph *graph, SlotShape *shapes, Operand address, ValueType type);

/* elements.c: true if it left an array with only constant indices. */
bool select_elements(Graph *graph);

/* simplify.c */
void simplify(Graph *graph);

/* algebra.c, conditions.c and division.c. Each gives what `node` equals, built of new nodes before
 * it, or no operand if it knows nothing simpler. */
Operand simplify_arithmetic(Graph *graph, Node *node);
Operand simplify_compare(Graph *graph, Node *node);
Operand simplify_select(Graph *graph, Node *node);
Operand simplify_division(Graph *graph, Node *node);
/* Where `a` and `b` are one value plus two constants, leaves just those constants. */
bool drop_common_base(const Graph *graph, ValueType type, Operand *a, Operand *b);
/* Strips tests against zero from a condition; true if its sense is now the opposite. */
bool strip_condition(const Graph *graph, Operand *condition);
Comparison opposite_comparison(Comparison comparison);
Comparison mirrored_comparison(Comparison comparison);
/* What a load would give after `value` was stored: a narrow type drops the upper bits. */
Operand as_loaded_back(Graph *graph, Node *before, ValueType type, Operand value);
/* True if `operand` is `factor` times an integer constant. */
bool is_scaled(const Graph *graph, Operand operand, Operand *factor, uint64_t *scale);

/* bits.c */
uint64_t result_zeros(const Graph *graph, const Node *node);
/* The greatest value that `operand` may have, read as unsigned. */
uint64_t known_maximum(const Graph *graph, Operand operand, ValueType type);
bool is_never_negative(const Graph *graph, Operand operand, ValueType type);
bool is_boolean(const Graph *graph, Operand operand);

/* dead.c */
void count_uses(Graph *graph);
void remove_dead_code(Graph *graph);

/* branches.c: true if anything changed. */
bool tidy_branches(Graph *graph);
/* Puts in a register any condition that is not in one, since the machine guards only by those. */
void load_conditions(Graph *graph);

/* spaces.c */
void find_spaces(Graph *graph);
/* True if, after `node`, memory may no longer hold what `access` last read or wrote. */
bool may_overwrite(const Graph *graph, const Node *node, const Node *access);

/* True if `access` cannot move past `node`. */
bool may_interfere(const Graph *graph, const Node *node, const Node *access);

void fold_addresses(Graph *graph);       /* addresses.c */
void reuse_loads(Graph *graph);          /* loads.c */
void merge_accesses(Graph *graph);       /* vectors.c */
void hoist_invariants(Graph *graph);     /* hoist.c */
void sink_from_loops(Graph *graph);      /* hoist.c */
void pair_accesses(Graph *graph);        /* pairs.c */
void share_common_code(Graph *graph);    /* sides.c */
void carry_memory(Graph *graph);         /* carry.c */
void rotate_loops(Graph *graph);         /* rotate.c */
void step_pointers(Graph *graph);        /* induction.c */
void unroll_fully(Graph *graph);         /* unroll.c */
void unroll_partly(Graph *graph);        /* unroll.c */
void remove_idle_loops(Graph *graph);    /* unroll.c */
bool flatten_branches(Graph *graph);     /* predicate.c */
void guard_selected_nodes(Graph *graph); /* predicate.c */
void fuse_instructions(Graph *graph);    /* fuse.c */
void schedule(Graph *graph);             /* schedule.c */

/* induction.c: what a phi of the loop's header grows by each time round, or no operand. */
Operand induction_step(const Graph *graph, const Loop *loop, const Node *phi);

/* A loop that ends with `next = counter + step; if (next COMPARISON limit) go round again`. */
typedef struct Counter {
    ValueType type;
    Comparison comparison;
    Operand start, step, next, limit;
} Counter;

/* trips.c. A number of trips is 0 where it is not known. */
bool find_counter(const Graph *graph, const Loop *loop, Counter *counter);
int64_t counted_trips(const Graph *graph, const Counter *counter);
/* Runs the loop's test, for counters that double or halve. */
int tried_trips(const Graph *graph, const Loop *loop, int most);

/* verify.c: NULL, or the rule that the graph breaks. */
const char *verify_graph(Graph *graph);
