/* Follows uninitialised values through kernels: those read from memory or a variable that was never
 * written, or shuffled from a lane that took no part. Every byte of memory and of the registers has
 * a shadow (origins.h), which moves wherever the byte does.
 *
 * As in Valgrind's Memcheck (Seward and Nethercote, 2005), copying such a value is no bug, and
 * nor is computing with it and dropping the result. It is reported once it decides a branch or
 * an address, is printed, or a result computed from it is written to global memory. */
#include "sanitizer/initcheck.h"

#include "sanitizer/findings.h"
#include "sanitizer/red_zones.h"

static Span span_at(const WarpStep *step, const Op *op)
{
    return call_span(step->executor->program, step->call, op->instruction);
}

static void report_operand(const WarpStep *step, const Op *op, uint64_t shadow)
{
    if (shadow)
        report_use(sanitizer_of(step->executor), shadow, VALUE_MATTERS, span_at(step, op));
}

static uint8_t *local_states(const Warp *warp, int lane, Address address)
{
    const WarpCore *core = warp->core;
    return core->local_shadows + (size_t)lane * core->local_stride + address % WINDOW_BYTES;
}

void check_service_read(Executor *executor, const Warp *warp, int lane, Address from, uint64_t size)
{
    if (!warp->core->local_shadows || space_of(from) != SPACE_LOCAL)
        return;
    const Path *path = warp_path_of(warp, lane);
    Span span = call_span(executor->program, path->call, &executor->program->code.items[path->pc]);
    /* memmove only copies, and takes more at once than printf does. */
    for (uint64_t i = 0; i < size && size <= sizeof(uint64_t); i++)
        report_use(sanitizer_of(executor), local_states(warp, lane, from)[i], VALUE_IS_PRINTED,
                   span);
}

static int origin_of_read(const WarpStep *step, const Op *op, int lane, Address address, int state)
{
    Sanitizer *sanitizer = sanitizer_of(step->executor);
    Span span = span_at(step, op);
    if (origin_state(sanitizer, op->instruction, span) == NONE) {
        AccessAttempt read = lane_attempt(step, op, address);
        ValueOrigin *origin = origin_add_read(sanitizer, op->instruction, span, &read, state);
        finding_locate(&origin->finding, step->executor, step->warp, lane);
    }
    return origin_state(sanitizer, op->instruction, span);
}

static int64_t *undefined_local_bytes(const Warp *warp)
{
    return &checks_of(warp->block)->warps[warp->index].undefined_local_bytes;
}

static void set_state(const Warp *warp, const LaneShadow *spot, int offset, int state)
{
    if (!spot->states || spot->states[offset] == BYTE_IN_RED_ZONE)
        return;
    if (space_of(spot->address) == SPACE_LOCAL)
        *undefined_local_bytes(warp) += (state != BYTE_WRITTEN) - (spot->states[offset] != 0);
    spot->states[offset] = (uint8_t)state;
}

void follow_undefine(WarpStep *step, const Op *op, const Effect *effect)
{
    WarpCore *core = step->warp->core;
    uint64_t size = op->instruction->operands[1].bits;
    each_lane (lane, effect->executed) {
        Address address = lane_get(step->warp, step->call, op->operands[0], lane, 2);
        if (space_of(address) != SPACE_LOCAL ||
            address - WINDOW_LOCAL + size > (uint64_t)core->local_stride)
            continue;
        if (!core->local_shadows)
            core->local_shadows = local_widen(step->executor, NULL, 0, core->local_stride);
        uint8_t *states = local_states(step->warp, lane, address);
        int64_t written = 0;
        for (uint64_t i = 0; i < size; i++)
            written += states[i] == BYTE_WRITTEN;
        *undefined_local_bytes(step->warp) += written;
        memset(states, BYTE_NEVER_WRITTEN, size);
    }
}

/* Once a warp has filled its arrays, its local accesses can take the quick way again. */
static void drop_local_shadows(const WarpStep *step)
{
    WarpCore *core = step->warp->core;
    heap_release(step->executor->heap, core->local_shadows,
                 local_bytes(step->executor, core->local_stride));
    core->local_shadows = NULL;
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
    if (shadow)
        call->shadowed |= register_set_of(word / ROW_LANES);
}

static bool has_shadow(const WarpStep *step, int row)
{
    uint32_t any = 0;
    for (int first = 0; first < step->executor->spec->warp_size; first += ROW_LANES)
        for (int lane = 0; lane < ROW_LANES; lane++)
            any |= step->call->shadows[call_lane_word(step->call, first) + row * ROW_LANES + lane];
    return any;
}

void summarise_shadows(const WarpStep *step, const Op *op)
{
    WarpCall *call = step->call;
    each_lane (bit, op->registers & call->shadowed) {
        bool is_shadowed = false;
        for (int row = (int)bit; row < call->decoded->register_rows; row += REGISTER_SET_BITS)
            is_shadowed |= has_shadow(step, row);
        if (!is_shadowed)
            call->shadowed &= ~register_set_of((int)bit);
    }
}

/* One piece's states, with what was never written now blamed on this read. */
static uint32_t read_states(const WarpStep *step, const Op *op, int lane, const LaneShadow *spot,
                            int piece)
{
    uint32_t shadow = 0;
    for (int i = 0; i < op->piece_bytes; i++) {
        int offset = piece * op->piece_bytes + i;
        uint32_t state = spot->states ? spot->states[offset] : spot->state;
        if (is_never_written((int)state))
            state = origin_of_read(step, op, lane, spot->address + offset - i, (int)state);
        shadow |= state << 8 * i;
    }
    return shadow;
}

/* Setting a bit-field loads its neighbours only to store them again. That read is not to blame. */
static bool is_put_back(const Sanitizer *sanitizer, const Instruction *store, int state)
{
    const Instruction *load = copied_from(sanitizer, state);
    if (!load || load->site == NONE || store->site == NONE)
        return false;
    Span read = sanitizer->program->sites.items[load->site].span;
    Span written = sanitizer->program->sites.items[store->site].span;
    return read.source == written.source && read.line == written.line &&
           read.column == written.column;
}

static void follow_store(const WarpStep *step, const Op *op, int lane, const LaneShadow *spot)
{
    Sanitizer *sanitizer = sanitizer_of(step->executor);
    for (int i = 0; i < op->piece_count; i++) {
        uint32_t shadow = get_shadow(step->call, op->pieces[i], lane, 0) &
                          UINT32_MAX >> 8 * (4 - op->piece_bytes);
        if (shadow && space_of(spot->address) == SPACE_GLOBAL &&
            shadow_is_computed(sanitizer, shadow)) {
            report_operand(step, op, shadow);
            shadow = 0;
        }
        for (int byte = 0; spot->states && byte < op->piece_bytes; byte++, shadow >>= 8) {
            int offset = i * op->piece_bytes + byte, state = shadow & 0xff;
            if (!state || !is_never_written(spot->states[offset]) ||
                !is_put_back(sanitizer, op->instruction, state))
                set_state(step->warp, spot, offset, state);
        }
    }
}

/* An exchange and the bitwise atomics define some bits or all. The others compute with the word. */
static void follow_atomic(const WarpStep *step, const Op *op, int lane, const LaneShadow *spot)
{
    Atomic atomic = op->instruction->atomic;
    for (int i = 0; i < op->piece_count; i++) {
        uint32_t old = read_states(step, op, lane, spot, i), kept = 0;
        RowRef operand = {op->operands[1].table, op->operands[1].word + i * ROW_LANES};
        uint32_t value = (uint32_t)lane_get(step->warp, step->call, operand, lane, 1);
        if (atomic == ATOMIC_AND || atomic == ATOMIC_OR || atomic == ATOMIC_XOR)
            kept = atomic == ATOMIC_AND ? value : atomic == ATOMIC_OR ? ~value : UINT32_MAX;
        else if (atomic != ATOMIC_EXCHANGE)
            report_operand(step, op, old);
        if (op->instruction->results[0] != NONE)
            set_shadow(step->executor, step->call, op->results[0] + i * ROW_LANES, lane, old);
        uint64_t shadow =
            shadow_narrowed(sanitizer_of(step->executor), old, kept, span_at(step, op));
        for (int byte = 0; byte < op->piece_bytes; byte++, shadow >>= 8)
            set_state(step->warp, spot, i * op->piece_bytes + byte, shadow & 0xff);
    }
}

static bool is_in_red_zone(const Op *op, const LaneShadow *spot)
{
    return spot->states && (spot->states[0] == BYTE_IN_RED_ZONE ||
                            spot->states[op->access_bytes - 1] == BYTE_IN_RED_ZONE);
}

void follow_access(WarpStep *step, const Op *op, const Effect *effect, const LaneShadow *spots)
{
    bool has_shadows = op->registers & step->call->shadowed;
    bool had_undefined = *undefined_local_bytes(step->warp) > 0;
    each_lane (lane, effect->executed) {
        const LaneShadow *spot = &spots[lane];
        if (!has_shadows && is_all_written(op, spot))
            continue;
        if (is_in_red_zone(op, spot))
            report_red_zone(step, op, effect, (int)lane);
        else if (op->mode == MODE_WRITE && !has_shadows && spot->states &&
                 space_of(spot->address) != SPACE_LOCAL)
            memset(spot->states, BYTE_WRITTEN, op->access_bytes);
        else if (op->mode == MODE_WRITE)
            follow_store(step, op, lane, spot);
        else if (op->mode == MODE_UPDATE)
            follow_atomic(step, op, lane, spot);
        else
            for (int i = 0; i < op->piece_count; i++)
                set_shadow(step->executor, step->call, op->pieces[i].word, lane,
                           read_states(step, op, lane, spot, i));
    }
    if (had_undefined && *undefined_local_bytes(step->warp) == 0)
        drop_local_shadows(step);
}

void follow_copy(const WarpStep *step, const Op *op, const Effect *effect, const LaneShadow *from,
                 const LaneShadow *to)
{
    each_lane (lane, effect->executed)
        for (int i = 0; i < op->access_bytes; i++)
            set_state(step->warp, &to[lane], i,
                      from[lane].states ? from[lane].states[i] : from[lane].state);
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

static void follow_arithmetic(const WarpStep *step, const Op *op, int lane)
{
    Tracked operands[ARITHMETIC_OPERANDS];
    uint64_t shadow = 0;
    for (int i = 0; i < ARITHMETIC_OPERANDS; i++)
        shadow |= operand_shadow(step, op, lane, i);
    for (int i = 0; i < ARITHMETIC_OPERANDS && shadow; i++)
        operands[i] = tracked_operand(step, op, lane, i);
    if (shadow)
        shadow = shadow_of_result(sanitizer_of(step->executor), op->instruction, operands);
    for (int row = 0; row < op->result_rows; row++, shadow >>= 32)
        set_shadow(step->executor, step->call, op->results[0] + row * ROW_LANES, lane,
                   (uint32_t)shadow);
}

static void follow_guard(const WarpStep *step, const Op *op, int lane)
{
    RowRef guard = {ROWS_REGISTERS, op->guard};
    Tracked condition = {.value = lane_get(step->warp, step->call, guard, lane, 1),
                         .shadow = get_shadow(step->call, guard, lane, 0)};
    if (!is_settled(partial_value(sanitizer_of(step->executor), condition)))
        report_operand(step, op, condition.shadow);
}

static void follow_other(const WarpStep *step, const Op *op, int lane)
{
    const Instruction *instruction = op->instruction;
    for (int i = 0; i < instruction_operand_count(instruction); i++)
        if (instruction_operand(instruction, i).kind == OPERAND_REGISTER &&
            is_operand_used(instruction->op, i))
            report_operand(step, op, operand_shadow(step, op, lane, i));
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
            follow_guard(step, op, lane);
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
    Sanitizer *sanitizer = sanitizer_of(executor);
    const Path *path = collective->paths[lane];
    const Instruction *instruction = awaited_op(path)->instruction;
    Span span = call_span(executor->program, path->call, instruction);
    if (origin_state(sanitizer, instruction, span) == NONE) {
        Finding *finding = &origin_add(sanitizer, instruction, span, FOUND_ABSENT_SOURCE)->finding;
        finding_locate(finding, executor, warp, lane);
        finding->value.source_lane = collective->sources[lane];
    }
    return origin_state(sanitizer, instruction, span);
}

static uint32_t shuffled_shadow(const Executor *executor, const Warp *warp,
                                const Collective *collective, int lane, int row)
{
    int source = collective->sources[lane];
    if (source != lane && !((collective->lanes & collective->masks[lane]) >> source & 1))
        return origin_of_shuffle(executor, warp, collective, lane) * (uint32_t)EVERY_BYTE;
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
