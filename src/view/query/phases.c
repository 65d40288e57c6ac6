/* Cuts a copy or a launch at the times that the system recorded for it. */
#include "view/query/phases.h"

static void add(Stretches *stretches, Phase phase, Cycle from, Cycle to)
{
    if (from < to)
        stretches->items[stretches->count++] = (Stretch){phase, from, to};
}

/* Returns the cycle in which the command leaves the host. */
static Cycle add_host_phases(Stretches *stretches, const Machine *machine, const Activity *activity)
{
    bool is_launch = activity->kind == ACTIVITY_LAUNCH || activity->kind == ACTIVITY_FILL ||
                     activity->direction == DIRECTION_ON_DEVICE;
    Cycle call =
        machine_cycles(machine, is_launch ? machine->host.launch_us : machine->host.copy_us);
    Cycle sent = MINIMUM(activity->returned, activity->called + call);
    Cycle staging = activity->is_staged ? activity->staging_start : activity->returned;
    add(stretches, PHASE_CALL, activity->called, MINIMUM(sent, staging));
    add(stretches, PHASE_BLOCKED, sent, staging);
    if (activity->is_staged) {
        add(stretches, PHASE_STAGING, staging, activity->staging_end);
        add(stretches, PHASE_BLOCKED, activity->staging_end, activity->returned);
    }
    return sent;
}

Stretches stretches_of(const Machine *machine, const Activity *activity)
{
    Stretches stretches = {0};
    if (activity->kind == ACTIVITY_FAILURE) {
        add(&stretches, PHASE_FAILURE, activity->called - 1, activity->called);
        return stretches;
    }
    Cycle crossing = machine_cycles(machine, machine->pcie.latency_us);
    if (activity->called != NEVER) {
        Cycle sent = add_host_phases(&stretches, machine, activity);
        /* A command that then has to queue crosses unseen, behind the work before it. */
        if (activity->start - sent <= crossing + 1 && activity->faults == 0)
            add(&stretches, PHASE_MESSAGE, sent, activity->start);
    }
    /* While the host stages a copy's first chunk, the link has nothing to set up. */
    Cycle set_up = activity->moving - machine_cycles(machine, machine->pcie.setup_us);
    add(&stretches, PHASE_SET_UP,
        activity->is_staged && activity->moving != NEVER ? MAXIMUM(activity->start, set_up)
                                                         : activity->start,
        activity->moving);
    add(&stretches, activity->kind == ACTIVITY_LAUNCH ? PHASE_KERNEL : PHASE_PAYLOAD,
        activity->moving, activity->end);
    if (activity->returned != NEVER)
        add(&stretches, PHASE_MESSAGE, MAXIMUM(activity->end, activity->returned - crossing),
            activity->returned);
    return stretches;
}

bool phase_is_on_host(Phase phase)
{
    return phase == PHASE_CALL || phase == PHASE_STAGING || phase >= PHASE_BLOCKED;
}

static const struct {
    Mark mark;
    const char *name;
} looks[PHASE_COUNT] = {
    [PHASE_KERNEL] = {{GLYPH_ACTIVE, ROLE_SERIES_2}, PHRASE("kernel")},
    [PHASE_PAYLOAD] = {{GLYPH_ACTIVE, ROLE_ACTIVE}, PHRASE("payload")},
    [PHASE_STAGING] = {{GLYPH_STAGING, ROLE_WAITING}, PHRASE("staging copy")},
    [PHASE_SET_UP] = {{GLYPH_OVERHEAD, ROLE_WASTED}, PHRASE("set-up")},
    [PHASE_CALL] = {{GLYPH_OVERHEAD, ROLE_WASTED}, PHRASE("the call")},
    [PHASE_MESSAGE] = {{GLYPH_REQUEST, ROLE_WAITING}, PHRASE("command or reply")},
    [PHASE_BLOCKED] = {{GLYPH_STALLED, ROLE_STALLED}, PHRASE("host waits")},
    [PHASE_FAILURE] = {{GLYPH_FAULT, ROLE_BAD}, PHRASE("failed call")},
};

Mark phase_mark(Phase phase)
{
    return looks[phase].mark;
}

const char *phase_name(Phase phase)
{
    return looks[phase].name;
}
