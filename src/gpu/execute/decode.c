/* Decodes a function the first time that it runs: each operand becomes a row, and each instruction
 * gets the handler that executes it. */
#include "gpu/execute/decode.h"

#include "gpu/execute/handlers.h"

/* How far back to look for an equal constant, which keeps decoding linear. */
enum { CONSTANT_SEARCH_ROWS = 64 };

typedef struct {
    Executor *executor;
    DecodedFunction *decoded;
    const Op *shape_owners[SHARED_SHAPES]; /* NULL once its address has been overwritten. */
    int next_slot;
} Decoder;

static RowRef constant_row(Decoder *decoder, uint64_t bits, int rows)
{
    DecodedFunction *decoded = decoder->decoded;
    int end = decoded->constants.count;
    int start = MAXIMUM(0, end - CONSTANT_SEARCH_ROWS * ROW_LANES);
    for (int word = start; word + rows * ROW_LANES <= end; word += ROW_LANES)
        if (row_get(decoded->constants.items + word, 0, rows) == (rows == 2 ? bits : (U32)bits))
            return (RowRef){ROWS_CONSTANTS, word};
    for (int i = 0; i < rows * ROW_LANES; i++)
        heap_push(decoder->executor->heap, &decoded->constants, 0);
    row_fill(decoded->constants.items + end, rows, bits);
    return (RowRef){ROWS_CONSTANTS, end};
}

static int prepared_word(Decoder *decoder, PreparedList *list, int *row_count, int key, int rows)
{
    array_each (prepared, list)
        if (prepared->key == key && prepared->rows == rows)
            return prepared->word;
    heap_push(decoder->executor->heap, list,
              (Prepared){.key = key, .rows = rows, .word = *row_count * ROW_LANES});
    *row_count += rows;
    return array_last(list)->word;
}

static RowRef decode_operand(Decoder *decoder, Operand operand, ValueType type)
{
    DecodedFunction *decoded = decoder->decoded;
    int rows = rows_of(type);
    switch (operand.kind) {
    case OPERAND_REGISTER: return (RowRef){ROWS_REGISTERS, operand.index * ROW_LANES};
    case OPERAND_IMMEDIATE:
    case OPERAND_SYMBOL: return constant_row(decoder, operand.bits, rows);
    case OPERAND_PARAMETER:
        return (RowRef){ROWS_BLOCK, prepared_word(decoder, &decoded->parameters,
                                                  &decoded->block_rows, operand.index, rows)};
    case OPERAND_FRAME:
        return (RowRef){ROWS_REGISTERS, prepared_word(decoder, &decoded->frame_addresses,
                                                      &decoded->register_rows, operand.bits, 2)};
    case OPERAND_SPECIAL:
        if (operand.index < SPECIAL_ROWS)
            return (RowRef){ROWS_BLOCK, operand.index * ROW_LANES};
        break;
    case OPERAND_NONE: break;
    }
    return constant_row(decoder, 0, 2);
}

static int traits_of_range(Executor *executor, int first_pc, int end_pc, int depth);

static int traits_of_call(Executor *executor, int target, int depth)
{
    /* A deeper chain of calls is taken to do anything, which keeps this recursion short. */
    enum { MAX_DEPTH = 32 };
    if (target == NONE || depth > MAX_DEPTH)
        return TRAIT_READS | TRAIT_POLLS;
    DecodedFunction *callee = &executor->engine->decoded[target];
    const Function *function = &executor->program->functions.items[target];
    if (!callee->traits_are_known) {
        callee->traits_are_known = true; /* First, so that a recursive call ends the search. */
        callee->traits = traits_of_range(executor, function->first_pc, function->end_pc, depth + 1);
    }
    return callee->traits;
}

/* Of what another thread could have written: that is, all but local memory. */
static bool loads_shared_data(const Instruction *instruction)
{
    for (int i = 0; i < instruction_access_count(instruction); i++)
        if (instruction_access_mode(instruction, i) == MODE_READ &&
            instruction->accesses[i].space != SPACE_LOCAL)
            return true;
    return false;
}

static int traits_of_range(Executor *executor, int first_pc, int end_pc, int depth)
{
    int traits = 0;
    for (int pc = first_pc; pc < end_pc; pc++) {
        const Instruction *instruction = &executor->program->code.items[pc];
        Opcode op = instruction->op;
        bool loads = loads_shared_data(instruction);
        if (op == OP_CALL)
            traits |= traits_of_call(executor, instruction->callee, depth);
        else if (op == OP_ATOMIC || op == OP_FENCE || (loads && instruction->is_volatile))
            traits |= TRAIT_READS | TRAIT_POLLS;
        else if (loads || opcode_has(op, OPCODE_SAMPLES | OPCODE_COLLECTIVE))
            traits |= TRAIT_READS;
    }
    return traits;
}

/* An access to a named shared array must stay inside it, though its neighbours are near. */
static void decode_shared_bounds(const Program *program, Op *op)
{
    op->shared_end = UINT32_MAX;
    int site = op->instruction->accesses[op->access].site;
    int index = site == NONE ? NONE : program->sites.items[site].symbol;
    const Symbol *symbol = index == NONE ? NULL : &program->symbols.items[index];
    if (!symbol || symbol->space != SPACE_SHARED)
        return;
    op->shared_start = (uint32_t)symbol->address;
    /* The optimiser may have merged this load with one of the next variable. */
    int merged = program->is_optimised ? op->access_bytes - op->element_bytes : 0;
    if (!symbol->is_dynamic)
        op->shared_end = op->shared_start + symbol->size + merged;
}

static Address window_of(Space space)
{
    switch (space) {
    case SPACE_SHARED: return WINDOW_SHARED;
    case SPACE_LOCAL: return WINDOW_LOCAL;
    case SPACE_CONSTANT: return WINDOW_CONSTANT;
    case SPACE_PARAMETER: return WINDOW_PARAMETER;
    default: return 0;
    }
}

static void decode_pieces(Op *op)
{
    const Instruction *instruction = op->instruction;
    op->piece_bytes = MINIMUM(op->element_bytes, 4);
    assert(instruction->count <= MAX_VECTOR);
    /* What a copy moves passes through no register. */
    for (int i = 0; !op->source && i < instruction->count; i++) {
        RowRef ref =
            op->mode == MODE_READ ? (RowRef){ROWS_REGISTERS, op->results[i]} : op->operands[1 + i];
        for (int byte = 0; byte < op->element_bytes; byte += 4, ref.word += ROW_LANES)
            op->pieces[op->piece_count++] = ref;
    }
}

static void decode_access(Decoder *decoder, Op *op, int index)
{
    const Instruction *instruction = op->instruction;
    Operand address = instruction->operands[index];
    op->access = index;
    op->mode = instruction_access_mode(instruction, index);
    op->offset = instruction->accesses[index].offset;
    if (address.kind == OPERAND_FRAME) {
        op->offset += (int64_t)address.bits;
        address.bits = 0;
    }
    op->operands[0] = decode_operand(decoder, address, VALUE_U64);
    op->element_bytes = value_bytes(instruction->type);
    op->access_bytes = instruction_access_bytes(instruction);
    op->window = window_of(instruction->accesses[index].space);
    op->has_wide_address = op->window == 0;
    op->region = &decoder->executor->memory->nowhere;
    decode_shared_bounds(decoder->executor->program, op);
    LocalArray local =
        local_array_of(decoder->executor->program, instruction, op->mode & MODE_WRITE);
    op->local_start = local.start;
    op->local_end = local.end;
    op->may_stray = decoder->executor->program->is_instrumented && !local.variable &&
                    address.kind != OPERAND_FRAME && (!op->window || op->window == WINDOW_LOCAL);
}

static bool differs_by_lane_or_time(Operand operand)
{
    return operand.kind == OPERAND_SPECIAL &&
           (operand.index <= SPECIAL_THREAD_Z || operand.index >= SPECIAL_ROWS);
}

static void choose_arithmetic(const Engine *engine, Op *op)
{
    const Instruction *instruction = op->instruction;
    if (differs_by_lane_or_time(instruction->operands[0])) {
        op->handler = execute_special;
        return;
    }
    OperationRow operation = operation_of(instruction);
    if (operation == OPERATION_COUNT) {
        assert(instruction->op == OP_MATH && "an instruction that has no meaning for its type");
        op->handler = execute_math;
        return;
    }
    op->loop = engine->loops->operations[operation];
    op->handler = execute_arithmetic;
}

static void choose_handler(const Engine *engine, Op *op)
{
    const AccessHandlers *accesses = engine->accesses;
    bool is_shared_words = op->window == WINDOW_SHARED && op->piece_bytes == 4;
    switch (op->instruction->op) {
    case OP_LOAD:
        op->handler = is_shared_words ? accesses->load_shared_words : accesses->load;
        break;
    case OP_STORE:
        op->handler = is_shared_words ? accesses->store_shared_words : accesses->store;
        break;
    case OP_ATOMIC: op->handler = execute_atomic; break;
    case OP_TEXTURE: op->handler = execute_texture; break;
    case OP_BOUND: op->handler = execute_bound; break;
    case OP_REACH:
    case OP_UNDEFINE:
    case OP_FENCE: op->handler = execute_nothing; break;
    /* These change the warp's paths, so execute_control() has them. */
    case OP_SHUFFLE:
    case OP_VOTE:
    case OP_WARP_BARRIER:
    case OP_BARRIER:
    case OP_BRANCH:
    case OP_CALL:
    case OP_TRAP:
    case OP_RETURN:
        break;
        /* clang-format off */
    ARITHMETIC_OPCODES(OPCODE_CASE) choose_arithmetic(engine, op); break;
    IR_OPCODES(OPCODE_CASE) assert(!"the compiler has removed these");
        /* clang-format on */
    }
}

/* Accesses through one address register have one shape, until that register is overwritten. A
 * guarded access may have other lanes, and so shares with none. */
static void choose_shape_slot(Decoder *decoder, Op *op)
{
    op->shape_slot = SCRATCH_SHAPE;
    if (op->guard != NONE || op->mode == MODE_UPDATE || op->source)
        return;
    for (int slot = 0; slot < SHARED_SHAPES; slot++) {
        const Op *owner = decoder->shape_owners[slot];
        if (owner && owner->has_wide_address == op->has_wide_address &&
            memcmp(&owner->operands[0], &op->operands[0], sizeof(RowRef)) == 0) {
            op->shape_slot = slot;
            op->shares_shape = true;
            return;
        }
    }
    op->shape_slot = decoder->next_slot++ % SHARED_SHAPES;
    decoder->shape_owners[op->shape_slot] = op;
}

static bool overwrites_address(const Op *op, const Op *access)
{
    int start = (int)access->operands[0].word,
        end = start + (1 + access->has_wide_address) * ROW_LANES;
    for (int i = 0; access->operands[0].table == ROWS_REGISTERS &&
                    i < instruction_result_count(op->instruction);
         i++)
        if (op_result(op, i) < end && start < op_result(op, i) + op->result_rows * ROW_LANES)
            return true;
    return false;
}

static void forget_shapes(Decoder *decoder, const Op *op)
{
    for (int slot = 0; slot < SHARED_SHAPES; slot++)
        if (decoder->shape_owners[slot] && overwrites_address(op, decoder->shape_owners[slot]))
            decoder->shape_owners[slot] = NULL;
}

static bool concerns_other_warps(const Op *op)
{
    Operand first = op->instruction->operands[0];
    if (op->access_bytes)
        return op->source || op->has_wide_address || op->window == WINDOW_SHARED;
    return op->instruction->op == OP_FENCE ||
           (first.kind == OPERAND_SPECIAL && first.index == SPECIAL_CLOCK);
}

static void decode_instruction(Decoder *decoder, int pc, Op *op)
{
    Executor *executor = decoder->executor;
    const Instruction *instruction = op->instruction = &executor->program->code.items[pc];
    Opcode code = instruction->op;
    bool is_access = instruction_is_access(instruction);
    if (is_access)
        decode_access(decoder, op, 0);
    if (opcode_has(code, OPCODE_READS_B)) {
        op->source = heap_allocate(executor->heap, sizeof(Op));
        *op->source = (Op){.instruction = instruction, .shape_slot = SCRATCH_SHAPE};
        decode_access(decoder, op->source, 1);
    }
    for (int i = is_access; i < INLINE_OPERANDS; i++)
        op->operands[i] = decode_operand(decoder, instruction->operands[i],
                                         instruction_operand_type(instruction, i));
    /* A result that nothing wants goes to the spare rows after the registers. */
    int spare = decoder->decoded->function->register_count;
    for (int i = 0; i < INLINE_RESULTS; i++)
        op->results[i] =
            (instruction->results[i] == NONE ? spare : instruction->results[i]) * ROW_LANES;
    if (instruction->more_result_count > 0)
        op->more_results =
            heap_allocate(executor->heap, instruction->more_result_count * sizeof(int));
    for (int i = 0; i < instruction->more_result_count; i++)
        op->more_results[i] = instruction->more_results[i] * ROW_LANES;
    op->result_rows = rows_of(instruction_result_type(instruction));
    op->guard = instruction->guard == NONE ? NONE : instruction->guard * ROW_LANES;
    if (is_access) {
        decode_pieces(op);
        choose_shape_slot(decoder, op);
    }
    forget_shapes(decoder, op);
    if (instruction->argument_count > 0)
        op->arguments = heap_allocate(executor->heap, instruction->argument_count * sizeof(RowRef));
    for (int i = 0; i < instruction->argument_count; i++)
        op->arguments[i] = decode_operand(decoder, instruction->arguments[i].operand,
                                          instruction->arguments[i].type);
    if (code == OP_BRANCH && instruction->target <= pc)
        op->traits = traits_of_range(executor, instruction->target, pc, 0);
    if (concerns_other_warps(op))
        op->screening = SCREEN_ALWAYS | SCREEN_SAMPLE;
    choose_handler(executor->engine, op);
    op->registers = instruction_registers(instruction);
}

DecodedFunction *decode_function(Executor *executor, const Function *function)
{
    DecodedFunction *decoded =
        &executor->engine->decoded[function - executor->program->functions.items];
    if (decoded->ops)
        return decoded;
    assert(function->kind != FUNCTION_HOST);
    decoded->function = function;
    decoded->register_rows = function->register_count + 2; /* And a spare value of 64 bits. */
    decoded->block_rows = SPECIAL_ROWS;
    int count = function->end_pc - function->first_pc;
    decoded->ops = heap_allocate(executor->heap, count * sizeof(Op));
    Decoder decoder = {.executor = executor, .decoded = decoded};
    for (int i = 0; i < count; i++)
        decode_instruction(&decoder, function->first_pc + i, &decoded->ops[i]);
    return decoded;
}
