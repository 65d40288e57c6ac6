/* Shuffles, votes and __syncwarp. Each waits until every living lane that its mask names has come
 * to one of its kind, which need not be the same instruction. Then all of them meet. */
#include "gpu/execute/engine.h"
#include "sanitizer/hooks.h"

static bool is_same_kind(const Path *a, const Path *b)
{
    const Instruction *first = awaited_op(a)->instruction, *second = awaited_op(b)->instruction;
    return first->op == second->op && first->variant == second->variant;
}

/* Adds a path's lanes to the meeting, and returns the lanes that their masks name. */
static LaneMask join(const Warp *warp, const Path *path, Meeting *meeting)
{
    const Op *op = awaited_op(path);
    const Instruction *instruction = op->instruction;
    int rows = rows_of(instruction_operand_type(instruction, 1));
    LaneMask named = 0;
    meeting->lanes |= path->lanes;
    /* Where lanes beyond 32 say it too, 0xffffffff can only mean "all". */
    LaneMask upper = path->lanes & ~(LaneMask)UINT32_MAX;
    bool low_means_all =
        upper && lane_get(warp, path->call, op->operands[0], first_lane(upper), 2) == UINT32_MAX;
    each_lane (lane, path->lanes) {
        meeting->paths[lane] = path;
        LaneMask mask = lane_get(warp, path->call, op->operands[0], lane, 2);
        named |= meeting->masks[lane] = mask == UINT32_MAX && low_means_all ? UINT64_MAX : mask;
        meeting->values[lane] = lane_get(warp, path->call, op->operands[1], lane, rows);
    }
    return named;
}

/* Gathers `first` and every waiting path that it names, and returns the lanes still missing. */
static LaneMask gather(const Warp *warp, const Path *first, Meeting *meeting)
{
    meeting->lanes = 0;
    LaneMask named = join(warp, first, meeting);
    for (LaneMask before = 0; before != meeting->lanes;) {
        before = meeting->lanes;
        array_each (path, &warp->paths)
            if (path->state == PATH_AWAITS_MASK && (path->lanes & named & ~meeting->lanes) &&
                is_same_kind(first, path))
                named |= join(warp, path, meeting);
    }
    return named & warp->alive & ~meeting->lanes;
}

/* As the PTX manual defines shfl.sync: a lane whose source is out of range reads itself. */
ALWAYS_INLINE int shuffle_source(Shuffle kind, int lane, uint32_t operand, uint32_t width,
                                 int warp_size)
{
    int last = warp_size - 1, amount = (int)(operand & last);
    int segment = (int)((warp_size - width) & last);
    int lowest = lane & segment, highest = lowest | (last & ~segment);
    switch (kind) {
    case SHUFFLE_INDEX: return lowest | (amount & ~segment);
    case SHUFFLE_UP: return lane - amount >= lowest ? lane - amount : lane;
    case SHUFFLE_DOWN: return lane + amount <= highest ? lane + amount : lane;
    case SHUFFLE_XOR: return (lane ^ amount) <= highest ? lane ^ amount : lane;
    }
    return lane;
}

static LaneMask lanes_with_value(const Meeting *meeting, uint64_t value)
{
    LaneMask lanes = 0;
    each_lane (lane, meeting->lanes)
        lanes |= (LaneMask)(meeting->values[lane] == value) << lane;
    return lanes;
}

static uint64_t vote(const Meeting *meeting, Vote kind, int lane, LaneMask against)
{
    LaneMask voters = meeting->masks[lane] & meeting->lanes;
    switch (kind) {
    case VOTE_ALL: return (voters & against) == 0;
    case VOTE_ANY: return (voters & ~against) != 0;
    case VOTE_BALLOT: return voters & ~against;
    case VOTE_MATCH: return voters & lanes_with_value(meeting, meeting->values[lane]);
    }
    return 0;
}

static void exchange(const Executor *executor, const Warp *warp, Meeting *meeting)
{
    LaneMask against = meeting->op == OP_VOTE ? lanes_with_value(meeting, 0) : 0;
    each_lane (lane, meeting->lanes) {
        const Call *call = meeting->paths[lane]->call;
        const Op *op = awaited_op(meeting->paths[lane]);
        int variant = op->instruction->variant;
        if (meeting->op == OP_VOTE) {
            lane_set_result(call, op, lane, vote(meeting, variant, lane, against));
            continue;
        }
        int source = meeting->sources[lane] = shuffle_source(
            variant, lane, lane_get(warp, call, op->operands[2], lane, 1),
            lane_get(warp, call, op->operands[3], lane, 1), executor->spec->warp_size);
        lane_set_result(call, op, lane, meeting->lanes >> source & 1 ? meeting->values[source] : 0);
    }
}

bool shuffle_at_once(Step *step, const Op *op, LaneMask lanes)
{
    const Warp *warp = step->warp;
    if (lanes != UINT32_MAX || step->engine->halves > 1 || warp->block->core->checks)
        return false;
    const uint32_t *amounts = step_row(step, op->operands[2]),
                   *widths = step_row(step, op->operands[3]);
    uint32_t values[2 * ROW_LANES], *result = step_register(step, op->results[0]);
    int sources[ROW_LANES];
    Shuffle kind = op->instruction->shuffle;
    for (int lane = 0; lane < ROW_LANES; lane++)
        sources[lane] = shuffle_source(kind, lane, amounts[lane], widths[lane], ROW_LANES);
    memcpy(values, step_row(step, op->operands[1]), (size_t)op->result_rows * ROW_BYTES);
    for (int row = 0; row < op->result_rows * ROW_LANES; row += ROW_LANES)
        for (int lane = 0; lane < ROW_LANES; lane++)
            result[row + lane] = values[row + sources[lane]];
    return true;
}

bool complete_collectives(Executor *executor, Warp *warp, bool force)
{
    bool has_completed = false;
    array_each (first, &warp->paths) {
        if (first->state != PATH_AWAITS_MASK)
            continue;
        Meeting meeting;
        meeting.op = awaited_op(first)->instruction->op;
        meeting.missing = gather(warp, first, &meeting);
        /* Before Volta a warp had one program counter, and nothing could wait. */
        if (meeting.missing && !force && executor->spec->independent_lanes)
            continue;
        if (meeting.op != OP_WARP_BARRIER)
            exchange(executor, warp, &meeting);
        if (warp->block->core->checks)
            check_meeting(executor, warp, &meeting);
        array_each (path, &warp->paths)
            if (path->lanes & meeting.lanes)
                path->state = PATH_RUNS;
        has_completed = true;
        force = false;
    }
    return has_completed;
}
