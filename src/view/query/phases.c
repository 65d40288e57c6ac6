/* Cuts a copy or a launch at the times that the system recorded for it. */
#include "view/query/phases.h"

#include <math.h>

static void add(PhaseSpans *spans, ActivityPhase phase, Cycle from, Cycle to)
{
    if (from >= to)
        return;
    assert(spans->count < MAX_PHASE_SPANS);
    spans->items[spans->count++] = (PhaseSpan){.phase = phase, .from = from, .to = to};
}

/* Returns the cycle in which the command leaves the host. */
static Cycle add_host_phases(PhaseSpans *spans, const Machine *machine, const Activity *activity)
{
    bool is_launch = activity->kind == ACTIVITY_LAUNCH || activity->kind == ACTIVITY_FILL ||
                     activity->direction == DIRECTION_ON_DEVICE;
    Cycle call =
        machine_cycles(machine, is_launch ? machine->host.launch_us : machine->host.copy_us);
    Cycle sent = MINIMUM(activity->returned, activity->called + call);
    Cycle staging = activity->is_staged ? activity->staging_start : activity->returned;
    add(spans, PHASE_CALL, activity->called, MINIMUM(sent, staging));
    add(spans, PHASE_BLOCKED, sent, staging);
    if (activity->is_staged) {
        add(spans, PHASE_STAGING, staging, activity->staging_end);
        add(spans, PHASE_BLOCKED, activity->staging_end, activity->returned);
    }
    return sent;
}

Cycle payload_end(const Machine *machine, const Activity *activity)
{
    if (!activity->is_staged || activity->direction != DIRECTION_TO_HOST || activity->end == NEVER)
        return activity->end;
    double chunk = (double)MINIMUM(activity->bytes, machine->host.staging_bytes);
    double emptying = chunk / machine_bytes_per_cycle(machine, machine->host.unstaging_gb_per_s);
    return MAXIMUM(activity->moving, activity->end - llround(emptying));
}

PhaseSpans phase_spans(const Machine *machine, const Activity *activity)
{
    PhaseSpans spans = {0};
    if (activity->kind == ACTIVITY_FAILURE) {
        /* A failed call takes no time. It gets one cycle, so that it can be drawn. */
        add(&spans, PHASE_FAILURE, activity->called - 1, activity->called);
        return spans;
    }
    Cycle crossing = machine_cycles(machine, machine->pcie.latency_us);
    if (activity->called != NEVER) {
        Cycle sent = add_host_phases(&spans, machine, activity);
        /* A command that then has to queue crosses unseen, behind the work before it. */
        if (activity->start - sent <= crossing + 1 && activity->faults == 0)
            add(&spans, PHASE_MESSAGE, sent, activity->start);
    }
    /* While the host stages a copy's first chunk, the link has nothing to set up. */
    Cycle set_up = activity->moving - machine_cycles(machine, machine->pcie.setup_us);
    add(&spans, PHASE_SET_UP,
        activity->is_staged && activity->moving != NEVER ? MAXIMUM(activity->start, set_up)
                                                         : activity->start,
        activity->moving);
    add(&spans, activity->kind == ACTIVITY_LAUNCH ? PHASE_KERNEL : PHASE_PAYLOAD, activity->moving,
        payload_end(machine, activity));
    if (activity->returned != NEVER)
        add(&spans, PHASE_MESSAGE, MAXIMUM(activity->end, activity->returned - crossing),
            activity->returned);
    return spans;
}

bool phase_is_on_host(ActivityPhase phase)
{
    return phase == PHASE_CALL || phase == PHASE_STAGING || phase >= PHASE_BLOCKED;
}

const char *phase_name(ActivityPhase phase)
{
    static const char *const names[PHASE_COUNT] = {
        [PHASE_KERNEL] = PHRASE("kernel"),        [PHASE_PAYLOAD] = PHRASE("payload"),
        [PHASE_STAGING] = PHRASE("staging copy"), [PHASE_SET_UP] = PHRASE("set-up"),
        [PHASE_CALL] = PHRASE("the call"),        [PHASE_MESSAGE] = PHRASE("command or reply"),
        [PHASE_BLOCKED] = PHRASE("host waits"),   [PHASE_FAILURE] = PHRASE("failed call"),
    };
    assert(phase < PHASE_COUNT);
    return names[phase];
}
