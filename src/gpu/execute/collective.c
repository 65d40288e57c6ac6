/* Shuffles, votes and __syncwarp. Each waits until every living lane that its mask names has come
 * to one of its kind, which need not be the same instruction. Then all of them do it together. */
#include "gpu/execute/collective.h"

#include "gpu/execute/lanes.h"
#include "gpu/execute/observer.h"

static bool is_same_kind(const Path *a, const Path *b)
{
    const Instruction *first = awaited_op(a)->instruction, *second = awaited_op(b)->instruction;
    return first->op == second->op && first->variant == second->variant;
}

/* Adds a path's lanes to the collective, and returns the lanes that their masks name. */
static LaneMask join(const Warp *warp, const Path *path, Collective *collective)
{
    const Op *op = awaited_op(path);
    const Instruction *instruction = op->instruction;
    int rows = rows_of(instruction_operand_type(instruction, 1));
    LaneMask named = 0;
    collective->lanes |= path->lanes;
    /* Where lanes beyond 32 say it too, 0xffffffff can only mean "all". */
    LaneMask upper = path->lanes & ~(LaneMask)UINT32_MAX;
    bool low_means_all =
        upper && lane_get(warp, path->call, op->operands[0], first_lane(upper), 2) == UINT32_MAX;
    each_lane (lane, path->lanes) {
        collective->paths[lane] = path;
        LaneMask mask = lane_get(warp, path->call, op->operands[0], lane, 2);
        named |= collective->masks[lane] = mask == UINT32_MAX && low_means_all ? UINT64_MAX : mask;
        collective->values[lane] = lane_get(warp, path->call, op->operands[1], lane, rows);
    }
    return named;
}

/* Gathers `first` and every waiting path that it names, and returns the lanes still missing. */
static LaneMask gather(const Warp *warp, const Path *first, Collective *collective)
{
    collective->lanes = 0;
    LaneMask named = join(warp, first, collective);
    for (LaneMask before = 0; before != collective->lanes;) {
        before = collective->lanes;
        array_each (path, &warp->paths)
            if (path->state == PATH_AWAITS_MASK && (path->lanes & named & ~collective->lanes) &&
                is_same_kind(first, path))
                named |= join(warp, path, collective);
    }
    return named & warp->alive & ~collective->lanes;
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

static LaneMask lanes_with_value(const Collective *collective, uint64_t value)
{
    LaneMask lanes = 0;
    each_lane (lane, collective->lanes)
        lanes |= (LaneMask)(collective->values[lane] == value) << lane;
    return lanes;
}

static uint64_t vote(const Collective *collective, Vote kind, int lane, LaneMask against)
{
    LaneMask voters = collective->masks[lane] & collective->lanes;
    switch (kind) {
    case VOTE_ALL: return (voters & against) == 0;
    case VOTE_ANY: return (voters & ~against) != 0;
    case VOTE_BALLOT: return voters & ~against;
    case VOTE_MATCH: return voters & lanes_with_value(collective, collective->values[lane]);
    }
    return 0;
}

/* The values were all read in join(), so a lane's result may overwrite what another lane wants. */
static void exchange(const Executor *executor, const Warp *warp, Collective *collective)
{
    LaneMask against = collective->op == OP_VOTE ? lanes_with_value(collective, 0) : 0;
    each_lane (lane, collective->lanes) {
        const WarpCall *call = collective->paths[lane]->call;
        const Op *op = awaited_op(collective->paths[lane]);
        int variant = op->instruction->variant;
        if (collective->op == OP_VOTE) {
            lane_set_result(call, op, lane, vote(collective, variant, lane, against));
            continue;
        }
        int source = collective->sources[lane] = shuffle_source(
            variant, lane, lane_get(warp, call, op->operands[2], lane, 1),
            lane_get(warp, call, op->operands[3], lane, 1), executor->spec->warp_size);
        lane_set_result(call, op, lane,
                        collective->lanes >> source & 1 ? collective->values[source] : 0);
    }
}

bool shuffle_at_once(WarpStep *step, const Op *op, LaneMask lanes)
{
    /* An observer wants the record that only the general way makes. */
    if (lanes != UINT32_MAX || step->engine->halves > 1 || step->executor->observer)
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
        Collective collective;
        collective.op = awaited_op(first)->instruction->op;
        collective.missing = gather(warp, first, &collective);
        /* Before Volta a warp had one program counter, and nothing could wait. */
        if (collective.missing && !force && executor->spec->independent_lanes)
            continue;
        if (collective.op != OP_WARP_BARRIER)
            exchange(executor, warp, &collective);
        if (executor->observer)
            executor->observer->collective(executor, warp, &collective);
        array_each (path, &warp->paths)
            if (path->lanes & collective.lanes)
                path->state = PATH_RUNS;
        has_completed = true;
        force = false;
    }
    return has_completed;
}
