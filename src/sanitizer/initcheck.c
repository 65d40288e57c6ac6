/* Follows uninitialised values: those read from memory that was never written, or shuffled from
 * a lane that took no part. Every byte of memory and of the registers has a shadow that names
 * the value's origin, and moves wherever the byte does.
 *
 * As in Valgrind's Memcheck (Seward and Nethercote, 2005), copying such a value is no bug, and
 * nor is computing with it and dropping the result. It is reported once it decides a branch or
 * an address, is printed, or a result computed from it is written to global memory. */
#include "sanitizer/initcheck.h"

#include "sanitizer/bytes.h"
#include "sanitizer/findings.h"

#define EVERY_BYTE UINT32_C(0x01010101)

static void report(Sanitizer *sanitizer, int state, ValueUse use, Span where)
{
    if (state == BYTE_WRITTEN)
        return;
    int index = state % BYTE_CUT - 1;
    assert(index >= 0 && index < sanitizer->origin_count);
    ValueOrigin *origin = &sanitizer->origins[index];
    if (origin->is_reported)
        return;
    origin->is_reported = true;
    origin->finding.value.use = use;
    origin->finding.value.use_line = span_line(where);
    FindingKey key = {.kind = origin->finding.kind, .span = origin->finding.span};
    Finding *finding = finding_add(sanitizer, &key, origin->finding.reason);
    if (finding)
        memcpy(finding, &origin->finding, sizeof *finding);
}

/* As for a bit-field, whose neighbours need not have been written. */
static bool wants_only_part(const Instruction *load)
{
    const Instruction *next = load + 1;
    return instruction_moves_bytes(next) && next->operands[0].kind == OPERAND_REGISTER &&
           next->operands[0].index == load->results[0] &&
           (next->op != OP_CONVERT || value_bytes(next->type) < value_bytes(load->type));
}

/* The host has no shadow registers, so a load counts as a use. Copying a whole struct may move its
 * padding, so only a scalar does. */
void check_host_load(Sanitizer *sanitizer, const HostLane *lane, const Instruction *load, int state)
{
    if (state == BYTE_NEVER_WRITTEN || load->site == NONE)
        return;
    const DataType *type = sanitizer->program->sites.items[load->site].accessed;
    if (type && (type->kind == DATA_SCALAR || type->kind == DATA_POINTER) && !wants_only_part(load))
        report(sanitizer, state, VALUE_REACHES_HOST, host_lane_span(lane));
}

static void report_use(const WarpStep *step, const Op *op, uint64_t shadow)
{
    if (shadow)
        report(sanitizer_of(step->executor), first_state(shadow), VALUE_MATTERS,
               call_span(step->executor->program, step->call, op->instruction));
}

void check_service_read(Executor *executor, const Warp *warp, int lane, Address from, uint64_t size)
{
    const WarpCore *core = warp->core;
    if (!core->local_shadows || space_of(from) != SPACE_LOCAL)
        return;
    const Path *path = warp_path_of(warp, lane);
    Span span = call_span(executor->program, path->call, &executor->program->code.items[path->pc]);
    const uint8_t *states = core->local_shadows + (size_t)lane * core->local_stride;
    /* A variadic argument's slot may be wider than its value, so only its start counts. */
    for (uint64_t i = 0; i < size; i += 8)
        report(sanitizer_of(executor), states[from % WINDOW_BYTES + i], VALUE_IS_PRINTED, span);
}

/* The state that names the instruction, or NONE if it needs a new origin. Once the list is full,
 * further values count as written. */
static int find_origin(const Sanitizer *sanitizer, const Instruction *instruction)
{
    for (int i = 0; i < sanitizer->origin_count; i++)
        if (sanitizer->origins[i].instruction == instruction)
            return i + 1;
    return sanitizer->origin_count < MAX_ORIGINS ? NONE : BYTE_WRITTEN;
}

/* Its state is then `origin_count`. */
static UndefinedValue *add_origin(const Executor *executor, const Warp *warp, int lane,
                                  const Instruction *instruction, FindingReason reason)
{
    Sanitizer *sanitizer = sanitizer_of(executor);
    assert(sanitizer->origin_count < MAX_ORIGINS);
    ValueOrigin *origin = &sanitizer->origins[sanitizer->origin_count++];
    origin->instruction = instruction;
    FindingKey key = {
        .kind = reason == FOUND_ABSENT_SOURCE ? FINDING_BAD_MASK : FINDING_UNINITIALIZED,
        .span = call_span(executor->program, warp_path_of(warp, lane)->call, instruction)};
    finding_begin(&origin->finding, &key, reason);
    finding_locate(&origin->finding, executor, warp, lane);
    return &origin->finding.value;
}

static int origin_of_read(const WarpStep *step, const Op *op, int lane, Address address)
{
    const Executor *executor = step->executor;
    int state = find_origin(sanitizer_of(executor), op->instruction);
    if (state != NONE)
        return state;
    FindingReason reason =
        space_of(address) == SPACE_SHARED ? FOUND_UNWRITTEN_SHARED : FOUND_UNWRITTEN_MEMORY;
    UndefinedValue *value = add_origin(executor, step->warp, lane, op->instruction, reason);
    describe_thread_access(executor, step->warp->block, op->instruction, op->mode & MODE_WRITE,
                           address, &value->read);
    return sanitizer_of(executor)->origin_count;
}

static uint32_t get_shadow(const WarpCall *call, RowRef ref, int lane, int row)
{
    if (!call->shadows || ref.table != ROWS_REGISTERS)
        return 0;
    return call->shadows[call_lane_word(call, lane) + ref.word + row * ROW_LANES];
}

static uint64_t value_shadow(const WarpCall *call, RowRef ref, int lane, ValueType type)
{
    uint64_t high = rows_of(type) == 2 ? get_shadow(call, ref, lane, 1) : 0;
    return high << 32 | get_shadow(call, ref, lane, 0);
}

/* A call gets shadow registers only with its first uninitialised value, so a sound program pays
 * nothing for them. */
static void set_shadow(const Executor *executor, WarpCall *call, int word, int lane,
                       uint32_t shadow)
{
    if (!call->shadows && shadow)
        call->shadows = heap_allocate(executor->heap, call_register_bytes(executor, call->decoded));
    if (call->shadows)
        call->shadows[call_lane_word(call, lane) + word] = shadow;
}

/* One piece's states, with what was never written now blamed on this read. */
static uint32_t read_states(const WarpStep *step, const Op *op, int lane, const LaneShadow *spot,
                            int piece)
{
    uint32_t shadow = 0;
    for (int i = 0; i < op->piece_bytes; i++) {
        int offset = piece * op->piece_bytes + i;
        uint32_t state = spot->states ? spot->states[offset] : spot->state;
        if (state == BYTE_NEVER_WRITTEN)
            state = origin_of_read(step, op, lane, spot->address + offset - i);
        shadow |= state << 8 * i;
    }
    return shadow;
}

/* Setting a bit-field loads its neighbours only to store them again. That read is not to blame. */
static bool is_put_back(const Sanitizer *sanitizer, const Instruction *store, int state)
{
    if (state == BYTE_WRITTEN || state >= BYTE_CUT)
        return false;
    const Instruction *load = sanitizer->origins[state - 1].instruction;
    if (load->site == NONE || store->site == NONE)
        return false;
    Span read = sanitizer->program->sites.items[load->site].span;
    Span written = sanitizer->program->sites.items[store->site].span;
    return read.source == written.source && read.line == written.line &&
           read.column == written.column;
}

static void follow_store(const WarpStep *step, const Op *op, int lane, const LaneShadow *spot)
{
    for (int i = 0; i < op->piece_count; i++) {
        uint32_t shadow = get_shadow(step->call, op->pieces[i], lane, 0);
        uint32_t marks =
            shadow & (BYTE_CUT | BYTE_DERIVED) * EVERY_BYTE >> 8 * (4 - op->piece_bytes);
        if (marks && space_of(spot->address) == SPACE_GLOBAL) {
            report_use(step, op, shadow >> (__builtin_ctz(marks) & ~7));
            shadow = 0;
        }
        for (int byte = 0; spot->states && byte < op->piece_bytes; byte++, shadow >>= 8)
            if (!is_put_back(sanitizer_of(step->executor), op->instruction, shadow & 0xff))
                spot->states[i * op->piece_bytes + byte] = shadow & 0xff;
    }
}

/* All but an exchange compute with what the word held. */
static void follow_atomic(const WarpStep *step, const Op *op, int lane, const LaneShadow *spot)
{
    for (int i = 0; i < op->piece_count && op->instruction->atomic != ATOMIC_EXCHANGE; i++)
        report_use(step, op, read_states(step, op, lane, spot, i));
    if (spot->states)
        memset(spot->states, BYTE_WRITTEN, op->access_bytes);
}

void follow_access(WarpStep *step, const Op *op, const Effect *effect, const LaneShadow *spots)
{
    each_lane (lane, effect->executed) {
        const LaneShadow *spot = &spots[lane];
        if (!step->call->shadows && is_all_written(op, spot))
            continue;
        if (op->mode == MODE_WRITE)
            follow_store(step, op, lane, spot);
        else if (op->mode == MODE_UPDATE)
            follow_atomic(step, op, lane, spot);
        else
            for (int i = 0; i < op->piece_count; i++)
                set_shadow(step->executor, step->call, op->pieces[i].word, lane,
                           read_states(step, op, lane, spot, i));
    }
}

void follow_copy(const Op *op, const Effect *effect, const LaneShadow *from, const LaneShadow *to)
{
    each_lane (lane, effect->executed) {
        if (to[lane].states && from[lane].states)
            memmove(to[lane].states, from[lane].states, op->access_bytes);
        else if (to[lane].states)
            memset(to[lane].states, from[lane].state, op->access_bytes);
    }
}

static uint64_t operand_shadow(const WarpStep *step, const Op *op, int lane, int operand)
{
    return value_shadow(step->call, op_operand(op, operand), lane,
                        instruction_operand_type(op->instruction, operand));
}

static Tracked tracked_operand(const WarpStep *step, const Op *op, int lane, int operand)
{
    int rows = rows_of(instruction_operand_type(op->instruction, operand));
    return (Tracked){.value = lane_get(step->warp, step->call, op->operands[operand], lane, rows),
                     .shadow = operand_shadow(step, op, lane, operand)};
}

/* A move or a select passes a shadow on as it is. Most other arithmetic spoils its whole result. */
static uint64_t result_shadow(const WarpStep *step, const Op *op, int lane)
{
    const Instruction *instruction = op->instruction;
    uint64_t any = 0;
    for (int i = 0; i < 3 && !any; i++)
        any = operand_shadow(step, op, lane, i);
    if (!any || instruction->op == OP_MOVE)
        return any;
    if (instruction->op == OP_SELECT && !operand_shadow(step, op, lane, 2))
        return operand_shadow(step, op, lane, !tracked_operand(step, op, lane, 2).value);
    if (instruction_moves_bytes(instruction))
        return shadow_of_moved_bytes(instruction, tracked_operand(step, op, lane, 0),
                                     tracked_operand(step, op, lane, 1));
    int state = first_state(any);
    if (instruction->op != OP_CONVERT || state & BYTE_CUT)
        state = (state & ~BYTE_CUT) | BYTE_DERIVED;
    return state * ((uint64_t)EVERY_BYTE << 32 | EVERY_BYTE);
}

static void follow_arithmetic(const WarpStep *step, const Op *op, int lane)
{
    uint64_t shadow = result_shadow(step, op, lane);
    for (int row = 0; row < op->result_rows; row++, shadow >>= 32)
        set_shadow(step->executor, step->call, op->results[0] + row * ROW_LANES, lane,
                   (uint32_t)shadow);
}

/* Whether an operand's value matters to an instruction that is not arithmetic, or is only passed
 * on. */
static bool is_used(Opcode code, int operand)
{
    switch (code) {
    case OP_RETURN: return false;
    case OP_STORE:
    case OP_CALL: return operand == 0;
    case OP_SHUFFLE: return operand != 1;
    default: return true;
    }
}

static void follow_other(const WarpStep *step, const Op *op, int lane)
{
    const Instruction *instruction = op->instruction;
    for (int i = 0; i < instruction_operand_count(instruction); i++)
        if (instruction_operand(instruction, i).kind == OPERAND_REGISTER &&
            is_used(instruction->op, i))
            report_use(step, op, operand_shadow(step, op, lane, i));
    if (instruction->op == OP_SHUFFLE || instruction->op == OP_CALL)
        return;
    for (int i = 0; i < instruction_result_count(instruction); i++)
        for (int row = 0; instruction_result(instruction, i) != NONE && row < op->result_rows;
             row++)
            set_shadow(step->executor, step->call, op_result(op, i) + row * ROW_LANES, lane, 0);
}

void follow_registers(WarpStep *step, const Op *op, const Effect *effect)
{
    if (op->guard != NONE)
        each_lane (lane, effect->lanes)
            report_use(step, op,
                       get_shadow(step->call, (RowRef){ROWS_REGISTERS, op->guard}, lane, 0));
    each_lane (lane, effect->executed) {
        if (opcode_has(op->instruction->op, OPCODE_ARITHMETIC))
            follow_arithmetic(step, op, lane);
        else
            follow_other(step, op, lane);
    }
}

void follow_passed_value(WarpStep *step, RowRef from, WarpCall *to, int word, int rows,
                         LaneMask lanes)
{
    each_lane (lane, lanes)
        for (int row = 0; row < rows; row++)
            set_shadow(step->executor, to, word + row * ROW_LANES, lane,
                       get_shadow(step->call, from, lane, row));
}

static int origin_of_shuffle(const Executor *executor, const Warp *warp,
                             const Collective *collective, int lane)
{
    const Instruction *instruction = awaited_op(collective->paths[lane])->instruction;
    int state = find_origin(sanitizer_of(executor), instruction);
    if (state != NONE)
        return state;
    add_origin(executor, warp, lane, instruction, FOUND_ABSENT_SOURCE)->source_lane =
        collective->sources[lane];
    return sanitizer_of(executor)->origin_count;
}

static uint32_t shuffled_shadow(const Executor *executor, const Warp *warp,
                                const Collective *collective, int lane, int row)
{
    int source = collective->sources[lane];
    if (source != lane && !((collective->lanes & collective->masks[lane]) >> source & 1))
        return origin_of_shuffle(executor, warp, collective, lane) * EVERY_BYTE;
    const Path *path = collective->paths[source];
    return get_shadow(path->call, awaited_op(path)->operands[1], source, row);
}

/* All shadows are read before any is written, as the values are. */
void follow_shuffle(Executor *executor, const Warp *warp, const Collective *collective)
{
    uint32_t shadows[MAX_LANES][2];
    each_lane (lane, collective->lanes)
        for (int row = 0; row < 2; row++)
            shadows[lane][row] = shuffled_shadow(executor, warp, collective, lane, row);
    each_lane (lane, collective->lanes) {
        const Op *op = awaited_op(collective->paths[lane]);
        for (int row = 0; row < op->result_rows; row++)
            set_shadow(executor, collective->paths[lane]->call, op->results[0] + row * ROW_LANES,
                       lane, shadows[lane][row]);
    }
}
