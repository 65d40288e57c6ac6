/* A run's calls, copies and launches as bars on tracks, for a viewer such as Perfetto. */
#include "base/map.h"
#include "cli/profile/json.h"

/* The timeline's processes are the host, then each GPU; a GPU's threads are its streams. */
enum { HOST_PROCESS = 1, FIRST_GPU_PROCESS };

/* A metadata event ("ph": "M"). Frees `name`. */
static void name_track(Json *json, const char *what, int process, int thread, char *name)
{
    json_begin_object(json, NULL);
    json_string(json, "name", what);
    json_string(json, "ph", "M");
    json_integer(json, "pid", process);
    json_integer(json, "tid", thread);
    json_begin_object(json, "args");
    json_string(json, "name", name);
    json_end_object(json);
    json_end_object(json);
    free(name);
}

static const char *bar_name(const Activity *activity)
{
    static const char *const copies[] = {"copy to device", "copy to host", "copy on device",
                                         "copy to peer"};
    switch (activity->kind) {
    case ACTIVITY_LAUNCH: return activity->run->launch.kernel->full_name;
    case ACTIVITY_COPY: return copies[activity->direction];
    case ACTIVITY_FILL: return "memset";
    case ACTIVITY_MIGRATION: return activity->faults ? "page faults" : "prefetch";
    default: return activity->call;
    }
}

/* A complete event ("ph": "X"), which has a start and a length in microseconds. */
static void write_bar(Json *json, const Profile *profile, const Activity *activity, int process,
                      int thread, Cycle start, Cycle end)
{
    if (start == NEVER || end == NEVER)
        return;
    json_begin_object(json, NULL);
    json_string(json, "name", bar_name(activity));
    json_string(json, "ph", "X");
    json_integer(json, "pid", process);
    json_integer(json, "tid", thread);
    json_number(json, "ts", machine_microseconds(profile->machine, start));
    json_number(json, "dur", machine_microseconds(profile->machine, end - start));
    json_begin_object(json, "args");
    profile_write_place(json, activity->span.source, activity->span.line);
    if (activity_is_measured(activity))
        profile_write_resources(json, profile, activity->run);
    else
        json_integer(json, "bytes", (int64_t)activity->bytes);
    json_end_object(json);
    json_end_object(json);
}

/* Migrations overlap the kernels that cause them, so they have a track of their own. */
static int track_of(const Activity *activity)
{
    return activity->kind == ACTIVITY_MIGRATION ? 0 : 1 + activity->stream;
}

static void name_tracks(Json *json, const Profile *profile)
{
    Arena arena = {0};
    Map named = {0};
    name_track(json, "process_name", HOST_PROCESS, 0, string_copy("Host"));
    name_track(json, "thread_name", HOST_PROCESS, 0, string_copy("CUDA calls"));
    for (int gpu = 0; gpu < profile->machine->gpu_count; gpu++)
        name_track(json, "process_name", FIRST_GPU_PROCESS + gpu, 0,
                   string_format("GPU %d: %s", gpu, profile->spec->product));
    for (int i = 0; i < system_activity_count(profile->system); i++) {
        const Activity *activity = system_activity(profile->system, i);
        int track = track_of(activity);
        char *key = arena_format(&arena, "%d %d", activity->device, track);
        if (activity->kind == ACTIVITY_FAILURE || map_get(&named, key))
            continue;
        map_put(&arena, &named, key, key);
        name_track(json, "thread_name", FIRST_GPU_PROCESS + activity->device, track,
                   track ? string_format("Stream %d", track - 1) : string_copy("Managed memory"));
    }
    arena_free(&arena);
}

void profile_write_timeline(const Profile *profile, Text *out)
{
    Json json = {out};
    json_begin_object(&json, NULL);
    json_string(&json, "displayTimeUnit", "ns");
    json_begin_array(&json, "traceEvents");
    name_tracks(&json, profile);
    for (int i = 0; i < system_activity_count(profile->system); i++) {
        const Activity *activity = system_activity(profile->system, i);
        /* A page fault is no call of the host's. */
        if (!activity->faults)
            write_bar(&json, profile, activity, HOST_PROCESS, 0, activity->called,
                      activity->returned);
        if (activity->kind != ACTIVITY_FAILURE)
            write_bar(&json, profile, activity, FIRST_GPU_PROCESS + activity->device,
                      track_of(activity), activity->start, activity->end);
    }
    json_end_array(&json);
    json_end_object(&json);
}
