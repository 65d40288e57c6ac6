/* The profile for other programs: all of its figures, as JSON. */
#include "cli/profile/json.h"

#include "cli/common/print.h"

static void write_counters(Json *json, const Counters *counters, bool with_zeros)
{
#define X(name)                       \
    if (with_zeros || counters->name) \
        json_integer(json, #name, counters->name);
    COUNTERS(X)
#undef X
    json_begin_object(json, "stalls");
    for (StallReason reason = 0; reason < STALL_REASON_COUNT; reason++)
        if (with_zeros || counters->stalls[reason])
            json_integer(json, stall_key(reason), counters->stalls[reason]);
    json_integer(json, "not_selected", counters->ready_cycles);
    json_end_object(json);
    json_number(json, "active_lanes", active_lanes(counters));
}

void profile_write_place(Json *json, const Source *source, int line)
{
    if (!source)
        return;
    json_string(json, "file", source->path);
    json_integer(json, "line", line);
}

static void write_times(Json *json, const Profile *profile, const Activity *activity)
{
    json_number(json, "start_us", machine_microseconds(profile->machine, activity->start));
    json_number(json, "end_us", machine_microseconds(profile->machine, activity->end));
    json_integer(json, "device", activity->device);
    json_integer(json, "stream", activity->stream);
    profile_write_place(json, activity->span.source, activity->span.line);
}

static void write_lines(Json *json, const Profile *profile, const LaunchProfile *launch)
{
    LineCosts lines = measure_lines(profile, launch->run);
    json_begin_array(json, "lines");
    array_each (line, &lines) {
        json_begin_object(json, NULL);
        profile_write_place(json, line->source, line->line);
        json_number(json, "percent", 100 * line_share(line, &launch->counters));
        write_counters(json, &line->counters, false);
        json_end_object(json);
    }
    json_end_array(json);
    array_free(&lines);
}

void profile_write_resources(Json *json, const Profile *profile, const Run *run)
{
    const Function *kernel = run->launch.kernel;
    json_dim3(json, "grid", run->launch.grid);
    json_dim3(json, "block", run->launch.block);
    json_integer(json, "registers", kernel->thread_registers);
    json_integer(json, "spilled_bytes", kernel->spilled_bytes);
    json_integer(json, "local_bytes", kernel->local_bytes);
    json_integer(json, "shared_bytes", kernel->shared_bytes + run->launch.dynamic_shared_bytes);
    json_integer(json, "blocks_per_sm", run->occupancy.blocks_per_sm);
    json_integer(json, "warps_per_sm", run->occupancy.warps_per_sm);
    json_string(json, "limited_by", occupancy_limit_name(run->occupancy.limited_by));
    json_number(json, "occupancy_percent",
                100 * theoretical_occupancy(profile->spec, &run->occupancy));
    json_number(json, "achieved_occupancy_percent", 100 * achieved_occupancy(profile->spec, run));
}

static void write_launch(Json *json, const Profile *profile, const Activity *activity)
{
    static const char *const derived[] = {"l1_hit_percent", "l2_hit_percent", "flops_per_byte"};
    LaunchProfile launch = measure_launch(profile, activity);
    json_begin_object(json, NULL);
    json_string(json, "kernel", launch.run->launch.kernel->name);
    json_string(json, "full_name", launch.run->launch.kernel->full_name);
    json_integer(json, "cycles", launch.run->cycles);
    json_number(json, "microseconds", launch.microseconds);
    json_boolean(json, "estimated", activity->is_estimate);
    write_times(json, profile, activity);
    profile_write_resources(json, profile, launch.run);
    write_counters(json, &launch.counters, true);
    for (int i = 0; i < COUNT_OF(derived); i++) {
        double value;
        counters_get(&launch.counters, profile->spec, derived[i], &value);
        json_number(json, derived[i], value);
    }
    write_lines(json, profile, &launch);
    json_end_object(json);
}

static const char *direction_key(Direction direction)
{
    static const char *const keys[] = {"to_device", "to_host", "on_device", "peer"};
    return keys[direction];
}

static void write_transfer(Json *json, const Profile *profile, const Activity *activity)
{
    json_begin_object(json, NULL);
    json_string(json, "direction", direction_key(activity->direction));
    json_integer(json, "bytes", (int64_t)activity->bytes);
    write_times(json, profile, activity);
    json_boolean(json, "pageable", activity->is_staged);
    json_boolean(json, "migration", activity->kind == ACTIVITY_MIGRATION);
    json_integer(json, "page_faults", activity->faults);
    json_end_object(json);
}

static void write_activities(Json *json, const char *key, const Profile *profile,
                             bool (*belongs)(const Activity *),
                             void (*write)(Json *, const Profile *, const Activity *))
{
    json_begin_array(json, key);
    for (int i = 0; i < system_activity_count(profile->system); i++)
        if (belongs(system_activity(profile->system, i)))
            write(json, profile, system_activity(profile->system, i));
    json_end_array(json);
}

/* Always in English: other programs may match on it. */
static void write_message(Json *json, const char *key, const Message *message)
{
    Text text = {0};
    message_append_to(&text, message, NULL);
    json_string(json, key, text_string(&text));
    text_free(&text);
}

static void write_advice(Json *json, const Profile *profile)
{
    json_begin_array(json, "advice");
    array_each (advice, &profile->advice) {
        json_begin_object(json, NULL);
        profile_write_place(json, advice->span.source, advice->span.line);
        json_string(json, "lesson", advice->lesson);
        write_message(json, "message", advice->message);
        json_end_object(json);
    }
    json_end_array(json);
}

void profile_write_json(const Profile *profile, const Text *output, Text *out)
{
    const System *system = profile->system;
    Json json = {out};
    json_begin_object(&json, NULL);
    json_string(&json, "gpu", profile->spec->name);
    json_text(&json, "stdout", output);
    json_integer(&json, "exit_status", system_exit_status(system));
    if (system_fault(system)) {
        Arena arena = {0};
        write_message(&json, "fault", fault_message(&arena, system_fault(system)));
        arena_free(&arena);
    }
    json_number(&json, "microseconds", machine_microseconds(profile->machine, system_now(system)));
    write_activities(&json, "launches", profile, activity_is_measured, write_launch);
    write_activities(&json, "transfers", profile, activity_is_transfer, write_transfer);
    write_advice(&json, profile);
    json_end_object(&json);
}
