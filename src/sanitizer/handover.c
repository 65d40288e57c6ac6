/* The usual forms are exact: one thread, or one block with a barrier between its work and the
 * thread that raises or awaits the flag. */
#include "sanitizer/handover.h"

static bool is_nobody(Party party)
{
    return party.barrier == 0;
}

static bool all_come_before(Party party, Party thread)
{
    return is_nobody(party) || (party.block == thread.block &&
                                (party.barrier < thread.barrier || party.thread == thread.thread));
}

static void join(Party *party, Party thread)
{
    if (all_come_before(*party, thread)) {
        *party = thread;
        return;
    }
    party->thread = NONE;
    if (party->block != thread.block)
        party->block = NONE;
}

void handover_work(Handover *handover, Party thread)
{
    handover->takes_roughly |= !all_come_before(handover->listeners, thread);
    join(&handover->workers, thread);
}

void handover_listen(Handover *handover, Party thread)
{
    handover->takes_roughly |= !is_nobody(handover->workers);
    join(&handover->listeners, thread);
}

void handover_release(Handover *handover, Party thread)
{
    handover->gives_roughly |= !all_come_before(handover->workers, thread);
    handover->has_released = true;
}

/* A later fence adds to what an earlier flag, or an earlier and wider fence, seems to hand over. */
void handover_fence(Handover *handover, Fence scope)
{
    handover->gives_roughly |=
        handover->has_released || (handover->has_system_fence && scope != FENCE_SYSTEM);
    handover->has_system_fence |= scope == FENCE_SYSTEM;
}
