/* Maps states to marks. Memory stalls share one mark and short stalls another, because nine would
 * be too many to tell apart. */
#include "view/widgets/marks.h"

#include "view/query/warps.h"

/* Neighbours are told apart by this many colours, which then repeat. */
enum { SERIES_IN_USE = 6 };

int draw_mark(Pane pane, int row, int column, Mark mark)
{
    return pane_text(pane, row, column, mark.style, mark.glyph);
}

Mark state_mark(const StateRecord *state)
{
    if (!state)
        return MARK_IDLE;
    switch (state->state) {
    case STATE_SELECTED: return MARK_ACTIVE;
    case STATE_READY: return MARK_WAITING;
    case STATE_COMPLETED: return MARK_DONE;
    default: break;
    }
    switch (state->reason) {
    case STALL_BARRIER: return MARK_BARRIER;
    case STALL_MEMORY:
    case STALL_MEMORY_BUSY:
    case STALL_SHARED:
    case STALL_SHARED_BUSY: return MARK_STALLED;
    default: return MARK_DELAYED;
    }
}

Mark pass_mark(int current, int pass)
{
    return pass < current ? MARK_DONE : pass == current ? MARK_ACTIVE : MARK_WAITING;
}

Mark access_mark(bool writes, bool has_arrived)
{
    if (writes)
        return has_arrived ? MARK_WRITE : MARK_SENT;
    return has_arrived ? MARK_READ : MARK_ASKED;
}

Role series_role(int64_t number)
{
    return (Role)(ROLE_SERIES_0 + (uint64_t)number % SERIES_IN_USE);
}

/* A race has no selected lane: the two runs are compared as wholes. */
Style lane_style(const ViewContext *at, LaneMask lanes, Style style)
{
    if (lanes & at->scene->highlights.lanes)
        return ROLE_HIGHLIGHT | (style & STYLE_WASHED);
    return has_lane(lanes, at->lane) && !at->is_race ? ROLE_SELECTION | (style & STYLE_WASHED)
                                                     : style;
}

Mark phase_mark(ActivityPhase phase)
{
    static const Mark marks[PHASE_COUNT] = {
        [PHASE_KERNEL] = {GLYPH_ACTIVE, ROLE_KERNEL},
        [PHASE_PAYLOAD] = {GLYPH_ACTIVE, ROLE_ACTIVE},
        [PHASE_STAGING] = {GLYPH_STAGING, ROLE_WAITING},
        [PHASE_SET_UP] = {GLYPH_OVERHEAD, ROLE_WASTED},
        [PHASE_CALL] = {GLYPH_OVERHEAD, ROLE_WASTED},
        [PHASE_MESSAGE] = {GLYPH_REQUEST, ROLE_WAITING},
        [PHASE_BLOCKED] = {GLYPH_STALLED, ROLE_STALLED},
        [PHASE_FAILURE] = {GLYPH_FAULT, ROLE_BAD},
    };
    assert(phase < PHASE_COUNT);
    return marks[phase];
}
