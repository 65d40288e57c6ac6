/* The figures of a finished run, as the Lua table that a lesson's prose and claims read. */
#include "lesson/results.h"

#include "lesson/lua/machines.h"
#include "sanitizer/sanitizer.h"

/* Larger arrays cannot be read back: they would crowd Lua's memory. */
enum { MAX_READABLE_BYTES = 1 << 20 };

typedef struct {
    const System *system;
    const Program *program;
    const Machine *machine;
    const Activity *first, *end; /* The activities that count. */
} FinishedRun;

/* A page's migration is no call of the lesson's, so it is not among those counted off. */
static int first_shown_activity(const Outcome *outcome, int prepared)
{
    int index = 0;
    for (; index < outcome->activities.count && prepared > 0; index++)
        prepared -= outcome->activities.items[index].kind != ACTIVITY_MIGRATION;
    return index;
}

Cycle first_shown_cycle(const Outcome *outcome, int prepared)
{
    int index = first_shown_activity(outcome, prepared);
    if (index == 0)
        return 0;
    Cycle cycle =
        index < outcome->activities.count ? outcome->activities.items[index].called : NEVER;
    return MINIMUM(cycle, outcome->last_cycle);
}

static void set_counters(lua_State *lua, const Counters *counters, const GpuSpec *spec)
{
    for (int i = 0; counters_name(i); i++)
        table_set_number(lua, counters_name(i), counters_value(counters, spec, i));
}

/* With its set-up, as a profiler's timeline has it. */
static Cycle duration_of(const Activity *activity)
{
    return activity->end == NEVER ? 0 : activity->end - activity->start;
}

static void set_interval(lua_State *lua, const Activity *activity, const Machine *machine)
{
    table_set_number(lua, "start_us", machine_microseconds(machine, activity->start));
    table_set_number(lua, "end_us", machine_microseconds(machine, activity->end));
    table_set_number(lua, "microseconds", machine_microseconds(machine, duration_of(activity)));
}

static void set_resources(lua_State *lua, const Run *run, const GpuSpec *spec)
{
    const Function *kernel = run->launch.kernel;
    const Occupancy *occupancy = &run->occupancy;
    table_set_string(lua, "kernel", kernel->name);
    table_set_number(lua, "blocks", (double)dim3_volume(run->launch.grid));
    table_set_number(lua, "threads", (double)dim3_volume(run->launch.block));
    table_set_number(lua, "warps", (double)dim3_volume(run->launch.grid) * occupancy->block_warps);
    table_set_number(lua, "registers", kernel->thread_registers);
    table_set_number(lua, "spilled_bytes", kernel->spilled_bytes);
    table_set_number(lua, "local_bytes", kernel->local_bytes);
    table_set_number(lua, "shared_bytes", kernel->shared_bytes + run->launch.dynamic_shared_bytes);
    table_set_number(lua, "blocks_per_sm", occupancy->blocks_per_sm);
    table_set_number(lua, "warps_per_sm", occupancy->warps_per_sm);
    table_set_number(lua, "occupancy_percent",
                     100.0 * occupancy->warps_per_sm / spec->max_warps_per_sm);
    table_set_string(lua, "limited_by", occupancy_limit_name(occupancy->limited_by));
}

static void set_launches(lua_State *lua, const FinishedRun *run)
{
    const GpuSpec *spec = &run->machine->gpu;
    Counters total = {0};
    Cycle cycles = 0;
    for (const Activity *activity = run->first; activity < run->end; activity++) {
        if (!activity->run)
            continue;
        Counters counters = run_counters(activity->run, run->program);
        counters_add(&total, &counters);
        cycles += duration_of(activity);
        set_resources(lua, activity->run, spec); /* The last launch's stand for the run's. */
        lua_newtable(lua);
        set_resources(lua, activity->run, spec);
        set_counters(lua, &counters, spec);
        set_interval(lua, activity, run->machine);
        table_set_number(lua, "cycles", (double)activity->run->cycles);
        table_append(lua, "launches");
    }
    set_counters(lua, &total, spec);
    table_set_number(lua, "kernel_microseconds", machine_microseconds(run->machine, cycles));
}

static void set_transfers(lua_State *lua, const FinishedRun *run, double microseconds)
{
    static const char *const directions[] = {"to_device", "to_host", "on_device", "peer"};
    double bytes = 0, wire_bytes = 0, faults = 0, count = 0;
    for (const Activity *activity = run->first; activity < run->end; activity++) {
        if (activity->kind != ACTIVITY_COPY && activity->kind != ACTIVITY_MIGRATION)
            continue;
        bytes += (double)activity->bytes;
        wire_bytes += (double)activity->wire_bytes;
        faults += activity->faults;
        count++;
        lua_newtable(lua);
        table_set_string(lua, "direction", directions[activity->direction]);
        table_set_number(lua, "bytes", (double)activity->bytes);
        set_interval(lua, activity, run->machine);
        table_append(lua, "transfers");
    }
    table_set_number(lua, "copies", count);
    table_set_number(lua, "copied_bytes", bytes);
    table_set_number(lua, "wire_bytes", wire_bytes);
    table_set_number(lua, "page_faults", faults);
    table_set_number(lua, "gb_per_s", microseconds > 0 ? bytes / microseconds / 1000 : 0);
    table_set_number(lua, "peak_gb_per_s", machine_pcie_gb_per_s(run->machine));
}

static void set_lines(lua_State *lua, const FinishedRun *run, Arena *arena)
{
    const Source *source = run->program->sources.items[0];
    int count = source_line_count(source) + 1;
    Counters *lines = arena_array(arena, Counters, count);
    for (const Activity *activity = run->first; activity < run->end; activity++)
        if (activity->run)
            run_counters_by_line(activity->run, run->program, source, lines, count);

    table_set_string(lua, "source", source->text);
    lua_newtable(lua);
    set_counters(lua, &(Counters){0}, &run->machine->gpu);
    lua_setfield(lua, -2, "nothing");
    lua_newtable(lua);
    for (int line = 1; line < count; line++) {
        if (!lines[line].instructions)
            continue;
        lua_newtable(lua);
        set_counters(lua, &lines[line], &run->machine->gpu);
        lua_rawseti(lua, -2, line);
    }
    lua_setfield(lua, -2, "lines");
}

void set_buffers(lua_State *lua, const System *system)
{
    const Script *script = system_options(system)->script;
    for (int i = 0; i < script->buffers.count; i++) {
        const Buffer *buffer = &script->buffers.items[i];
        uint64_t size = buffer->count * buffer->element->size;
        lua_newtable(lua);
        table_set_string(lua, "name", buffer->name);
        if (size <= MAX_READABLE_BYTES) {
            luaL_Buffer bytes;
            bool is_read =
                memory_read(system_memory(system), buffer->device, system_buffer_address(system, i),
                            luaL_buffinitsize(lua, &bytes, size), size);
            luaL_pushresultsize(&bytes, is_read ? size : 0);
            lua_setfield(lua, -2, "bytes");
        }
        table_append(lua, "buffers");
    }
}

/* Not nil, since reading a missing field of a result is an error. */
static void set_string_or_false(lua_State *lua, const char *key, const char *value)
{
    if (value)
        lua_pushstring(lua, value);
    else
        lua_pushboolean(lua, false);
    lua_setfield(lua, -2, key);
}

static void set_findings(lua_State *lua, const System *system)
{
    Arena *arena = &staging_of(lua)->passing_arena;
    const Fault *fault = system_fault(system);
    const Activity *failure = system_failure(system);
    set_string_or_false(lua, "fault",
                        fault ? message_words(arena, fault_message(arena, fault), NULL) : NULL);
    set_string_or_false(lua, "error", failure ? failure->error : NULL);

    const Sanitizer *sanitizer = system_sanitizer(system);
    for (int i = 0; sanitizer && i < sanitizer_finding_count(sanitizer); i++) {
        const Finding *finding = sanitizer_finding(sanitizer, i);
        if (finding->is_note)
            continue;
        lua_newtable(lua);
        table_set_string(lua, "kind", finding_kind_name(finding->kind));
        table_set_string(lua, "message",
                         message_words(arena, finding_message(arena, finding), NULL));
        table_set_number(lua, "line", finding->span.line);
        table_set_number(lua, "cycle", (double)finding->cycle);
        table_append(lua, "findings");
    }
}

void push_result(lua_State *lua, const History *history, int prepared)
{
    const Outcome *outcome = history_outcome(history);
    const System *system = history_system(history);
    FinishedRun run = {.system = system,
                       .program = system_options(system)->program,
                       .machine = system_options(system)->machine};
    if (outcome->activities.count) {
        run.first = outcome->activities.items + first_shown_activity(outcome, prepared);
        run.end = outcome->activities.items + outcome->activities.count;
    }
    Cycle cycles = outcome->last_cycle - first_shown_cycle(outcome, prepared);
    double microseconds = machine_microseconds(run.machine, cycles);

    lua_newtable(lua);
    table_set_number(lua, "cycles", (double)cycles);
    table_set_number(lua, "microseconds", microseconds);
    set_launches(lua, &run);
    set_transfers(lua, &run, microseconds);
    set_lines(lua, &run, &staging_of(lua)->passing_arena);
    set_buffers(lua, system);
    set_findings(lua, system);

    size_t length;
    const char *output = system_output(system, &length);
    lua_pushlstring(lua, output, length);
    lua_setfield(lua, -2, "output");
    machine_push(lua, run.machine);
    lua_setfield(lua, -2, "machine");
}
