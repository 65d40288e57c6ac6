/* A page fault is the set-up of a migration, but a lesson's subject, so it is told apart. */
#include "view/widgets/activity.h"

#include "base/numbers.h"

static bool is_page_fault(const Activity *activity, ActivityPhase phase)
{
    return phase == PHASE_SET_UP && activity->faults > 0;
}

Mark activity_mark(const Activity *activity, ActivityPhase phase)
{
    return is_page_fault(activity, phase) ? MARK_PAGE_FAULT : phase_mark(phase);
}

ShortString phase_label(const Phrases *phrases, const Activity *activity, ActivityPhase phase)
{
    if (phase == PHASE_PAYLOAD)
        return format_bytes(activity->bytes);
    if (phase == PHASE_KERNEL && activity->run)
        return short_format("%s", activity->run->launch.kernel->name);
    return short_format("%s", tr(phrases, is_page_fault(activity, phase) ? PHRASE("page fault")
                                                                         : phase_name(phase)));
}
