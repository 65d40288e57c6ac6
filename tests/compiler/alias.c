/* Alias analysis of an instruction with two accesses: a copy from global to shared memory. Each
 * side has its own address space and object, and only one of them writes. */
#include "compiler/passes/analysis/alias.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/operands.h"
#include "compiler/passes/analysis/points_to.h"
#include "support/suite.h"

enum { TILE, OTHER_TILE, TABLE, OTHER_TABLE, SYMBOL_COUNT, UNKNOWN = NONE };
enum { COPIED_BYTES = 16 };

typedef struct AliasExample {
    Arena arena;
    Symbol symbols[SYMBOL_COUNT];
    Program program;
    Function function;
    IrFunction source;
    FlowGraph graph;
} AliasExample;

/* One empty block, in a function whose argument is a pointer that may point anywhere. */
static void start_example(AliasExample *example)
{
    *example = (AliasExample){
        .symbols = {[TILE] = {.space = SPACE_SHARED},
                    [OTHER_TILE] = {.space = SPACE_SHARED},
                    [TABLE] = {.space = SPACE_GLOBAL},
                    [OTHER_TABLE] = {.space = SPACE_GLOBAL}},
        .program = {.symbols = {.items = example->symbols, .count = SYMBOL_COUNT}},
        .source = {.argument_count = 1},
        .graph = {.arena = &example->arena,
                  .scratch = &example->arena,
                  .program = &example->program,
                  .function = &example->function,
                  .source = &example->source,
                  .is_device = true},
    };
    add_register(&example->graph, VALUE_U64);
    add_block(&example->graph, NULL);
}

static Operand address_of(int symbol)
{
    return symbol == UNKNOWN ? in_register(0) : (Operand){.kind = OPERAND_SYMBOL, .index = symbol};
}

static IrNode *add_access(FlowGraph *graph, Opcode op, int symbol, int offset)
{
    Instruction access = instruction_new(op, VALUE_U32, NO_SPAN);
    access.operands[0] = address_of(symbol);
    access.offset = offset;
    return append_node(graph, graph->first, access);
}

/* From bytes 32 to 47 of `from` to the start of `to`. */
static IrNode *add_copy(FlowGraph *graph, int to, int from)
{
    Instruction copy = instruction_new(OP_COPY, VALUE_NONE, NO_SPAN);
    copy.count = COPIED_BYTES;
    copy.operands[0] = address_of(to);
    copy.operands[1] = address_of(from);
    copy.accesses[1].offset = 32;
    return append_node(graph, graph->first, copy);
}

START_TEST(each_access_gets_its_own_space_and_object)
{
    AliasExample example;
    start_example(&example);
    const IrNode *copy = add_copy(&example.graph, TILE, TABLE);
    infer_address_spaces(&example.graph);
    ck_assert_int_eq(copy->instruction.accesses[0].space, SPACE_SHARED);
    ck_assert_int_eq(copy->instruction.accesses[1].space, SPACE_GLOBAL);
    ck_assert_int_eq(copy->objects[0].index, TILE);
    ck_assert_int_eq(copy->objects[1].index, TABLE);
    arena_free(&example.arena);
}

/* A word, and whether it may lie in what the copy writes and in what it reads. */
static const struct {
    int symbol, offset;
    bool is_written, is_read;
} words[] = {
    {TILE, 0, true, false},    {TILE, 12, true, false},       {TILE, 16, false, false},
    {TILE, 32, false, false},  {OTHER_TILE, 0, false, false}, {TABLE, 0, false, false},
    {TABLE, 28, false, false}, {TABLE, 32, false, true},      {TABLE, 44, false, true},
    {TABLE, 48, false, false}, {UNKNOWN, 0, true, true},      {OTHER_TABLE, 32, false, false},
};

START_TEST(a_load_meets_only_the_write_and_a_store_meets_both)
{
    AliasExample example;
    start_example(&example);
    FlowGraph *graph = &example.graph;
    const IrNode *copy = add_copy(graph, TILE, TABLE);
    const IrNode *load = add_access(graph, OP_LOAD, words[_i].symbol, words[_i].offset);
    const IrNode *store = add_access(graph, OP_STORE, words[_i].symbol, words[_i].offset);
    infer_address_spaces(graph);
    bool is_written = words[_i].is_written, is_touched = is_written || words[_i].is_read;
    ck_assert_int_eq(may_clobber(graph, copy, load), is_written);
    ck_assert_int_eq(may_clobber(graph, copy, store), is_written);
    ck_assert_int_eq(may_clobber(graph, store, copy), is_touched);
    ck_assert(!may_clobber(graph, load, copy));
    ck_assert_int_eq(may_interfere(graph, copy, load), is_written);
    ck_assert_int_eq(may_interfere(graph, load, copy), is_written);
    ck_assert_int_eq(may_interfere(graph, copy, store), is_touched);
    ck_assert_int_eq(may_interfere(graph, store, copy), is_touched);
    arena_free(&example.arena);
}

START_TEST(copies_that_share_only_their_source_may_change_places)
{
    AliasExample example;
    start_example(&example);
    FlowGraph *graph = &example.graph;
    const IrNode *first = add_copy(graph, TILE, TABLE);
    const IrNode *reads_the_same = add_copy(graph, OTHER_TILE, TABLE);
    IrNode *reads_the_result = add_copy(graph, OTHER_TABLE, TILE);
    reads_the_result->instruction.accesses[1].offset = 0;
    infer_address_spaces(graph);
    ck_assert(!may_interfere(graph, reads_the_same, first));
    ck_assert(may_interfere(graph, reads_the_result, first));
    ck_assert(may_interfere(graph, first, reads_the_result));
    arena_free(&example.arena);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_access_gets_its_own_space_and_object);
    tcase_add_loop_test(tests, a_load_meets_only_the_write_and_a_store_meets_both, 0,
                        COUNT_OF(words));
    tcase_add_test(tests, copies_that_share_only_their_source_may_change_places);
}
