/* Asks assets/lua/stage.lua to open a step, and reads what it returns into a Stage. */
#include "lesson/stage.h"

#include "lesson/code.h"
#include "lesson/drawing.h"
#include "system/history/events.h"

#include <math.h>

/* A pause counts its events one by one. */
enum { MAX_NTH = 10000 };

/* Digits are left out, since a text may have been through `format` already. */
static Wording read_wording(lua_State *lua, const char *key, Arena *arena)
{
    const char *template = table_string(lua, key, arena);
    if (!template)
        return (Wording){0};
    Wording wording = {.hash = HASH_SEED, .asks_to_turn = strstr(template, "**k**")};
    for (const char *at = template; *at; at++)
        if (!strchr("0123456789.,", *at))
            wording.hash = hash_bytes(wording.hash, at, 1);
    return wording;
}

static Highlights read_highlights(lua_State *lua, Arena *arena)
{
    lua_getfield(lua, -1, "highlights");
    Highlights highlights = {.lanes = (LaneMask)table_integer(lua, "lanes", 0),
                             .banks = (uint64_t)table_integer(lua, "banks", 0)};
    table_each (lua, "lines", i)
        arena_push(arena, &highlights.lines, (int)table_integer(lua, "number", 0));
    lua_pop(lua, 1);
    return highlights;
}

/* The index of the `nth` activity of a kind, counted from 1; NONE if there are fewer. */
static int find_activity(const Racer *racer, ActivityKind kind, int64_t nth)
{
    const Outcome *outcome = history_outcome(racer->history);
    for (int i = 0; i < outcome->activities.count; i++)
        if (outcome->activities.items[i].kind == kind && --nth == 0)
            return i;
    return NONE;
}

static Target read_target(lua_State *lua, const Racer *racer, Arena *arena)
{
    static const struct {
        const char *name;
        TargetKind kind;
    } numbered[] = {{"lane", TARGET_LANE},
                    {"warp", TARGET_WARP},
                    {"bank", TARGET_BANK},
                    {"sector", TARGET_SECTOR},
                    {"line", TARGET_LINE}};
    const char *kind = table_string(lua, "kind", arena);
    int64_t number = table_integer(lua, "number", 0);
    for (int i = 0; i < COUNT_OF(numbered); i++)
        if (string_equal(kind, numbered[i].name))
            return (Target){numbered[i].kind, (int)MINIMUM(number, INT32_MAX)};
    if (string_equal(kind, "cell"))
        return element_target(table_string(lua, "array", arena), number);
    ActivityKind activity = string_equal(kind, "copy") ? ACTIVITY_COPY : ACTIVITY_LAUNCH;
    return (Target){TARGET_ACTIVITY, find_activity(racer, activity, number)};
}

static Callout read_callout(lua_State *lua, Stage *stage)
{
    Callout callout = {0};
    if (lua_getfield(lua, -1, "point") == LUA_TTABLE) {
        callout.racer = (int)table_integer(lua, "racer", 0);
        assert(callout.racer < stage->racer_count);
        callout.label = table_string(lua, "label", &stage->arena);
        callout.target = read_target(lua, &stage->racers[callout.racer], &stage->arena);
    }
    lua_pop(lua, 1);
    return callout;
}

/* NEVER where the run has no such moment, as may happen at some setting of a knob. */
static Cycle find_pause(lua_State *lua, const Racer *racer)
{
    Cycle cycle = racer->first_cycle;
    int event = (int)table_integer(lua, "event", NONE);
    if (event != NONE) {
        int64_t warp = table_integer(lua, "warp", NONE);
        if (warp < NONE || warp >= history_trace(racer->history)->warps.count)
            return NEVER;
        EventFilter filter = {.kind = (EventKind)event,
                              .warp = (int)warp,
                              .line = (int)table_integer(lua, "line", 0)};
        int64_t nth = CLAMP(table_integer(lua, "nth", 1), 1, MAX_NTH);
        for (cycle--; nth > 0 && cycle != NEVER; nth--) {
            cycle = event_after(racer->history, filter, cycle);
            /* Each search starts from the trace's beginning. */
            sandbox_spend(lua, trace_issue_at(history_trace(racer->history), NONE, cycle) +
                                   history_outcome(racer->history)->activities.count);
        }
    }
    Cycle last = history_outcome(racer->history)->last_cycle;
    if (cycle == NEVER)
        return NEVER;
    return cycle + CLAMP(table_integer(lua, "plus", 0), racer->first_cycle - cycle, last - cycle);
}

static void add_pause(lua_State *lua, Stage *stage, int number)
{
    Pause pause = {.cycle = find_pause(lua, &stage->racers[0]), .number = number};
    pause.text = table_string(lua, "text", &stage->arena);
    pause.wording = read_wording(lua, "wording", &stage->arena);
    pause.highlights = read_highlights(lua, &stage->arena);
    pause.callout = read_callout(lua, stage);
    if (pause.cycle == NEVER || !pause.text)
        return;
    /* An insertion sort, which keeps pauses of one cycle in the author's order. */
    arena_push(&stage->arena, &stage->pauses, pause);
    Pause *place = array_last(&stage->pauses);
    for (; place > stage->pauses.items && place[-1].cycle > pause.cycle; place--)
        *place = place[-1];
    *place = pause;
}

/* The launch that is under way in `cycle`, with its counters until then; NULL between launches. */
static const Preparation *preparation_until(History *history, Cycle cycle, Arena *arena)
{
    history_seek(history, cycle, INT64_MAX);
    const System *system = history_system(history);
    for (int i = system_activity_count(system) - 1; i >= 0; i--) {
        const Run *run = system_activity(system, i)->run;
        if (run && run->start <= cycle && cycle < run->end) {
            Preparation *preparation = arena_new(arena, Preparation);
            preparation->launch = run->launch.id;
            preparation->counters = run_counters(run, system_options(system)->program);
            return preparation;
        }
    }
    return NULL;
}

/* The next instruction that does work: not the return from a function that has done the preparing.
 */
static Cycle next_work(const History *history, Cycle cycle)
{
    const Trace *trace = history_trace(history);
    const Program *program = system_options(history_system(history))->program;
    for (int i = trace_issue_at(trace, NONE, cycle) + 1; i < trace->issues.count; i++)
        if (program->code.items[trace->issues.items[i].pc].op != OP_RETURN)
            return trace->issues.items[i].cycle;
    return cycle + 1;
}

/* A run without the event plays whole: it may be the student's own code. */
static void read_start(lua_State *lua, Stage *stage)
{
    if (!table_enter(lua, "start"))
        return;
    for (Racer *racer = stage->racers; racer < stage->racers + stage->racer_count; racer++) {
        Cycle cycle = find_pause(lua, racer);
        if (cycle >= history_outcome(racer->history)->last_cycle)
            continue;
        bool is_in_kernel = table_integer(lua, "event", NONE) < EVENT_BLOCK_START;
        racer->first_cycle = is_in_kernel ? next_work(racer->history, cycle) : cycle + 1;
        racer->preparation =
            preparation_until(racer->history, racer->first_cycle - 1, &stage->arena);
    }
    lua_pop(lua, 1);
}

static void read_question(lua_State *lua, Stage *stage)
{
    if (!table_enter(lua, "question"))
        return;
    Arena *arena = &stage->arena;
    Question *question = &stage->question;
    question->ask = table_string(lua, "ask", arena);
    question->answer = table_number(lua, "answer", 0);
    question->tolerance = table_number(lua, "tolerance", 0);
    question->answer_text = table_string(lua, "text", arena);
    table_each (lua, "choices", i)
        arena_push(arena, &question->choices, top_string(lua, arena));
    lua_pop(lua, 1);
}

static void read_challenge(lua_State *lua, Stage *stage)
{
    Challenge *challenge = &stage->challenge;
    challenge->failing_cycle = NEVER;
    if (!table_enter(lua, "challenge"))
        return;
    Arena *arena = &stage->arena;
    challenge->is_solved = true;
    challenge->failing_cycle = table_integer(lua, "cycle", NEVER);
    table_each (lua, "goals", i) {
        Goal goal = {.text = table_string(lua, "text", arena),
                     .feedback = table_string(lua, "feedback", arena),
                     .points = table_number(lua, "points", 1),
                     .is_met = table_boolean(lua, "met")};
        challenge->is_solved = challenge->is_solved && goal.is_met;
        arena_push(arena, &challenge->goals, goal);
    }
    table_each (lua, "hints", i)
        arena_push(arena, &challenge->hints, top_string(lua, arena));
    lua_getfield(lua, -1, "solution");
    challenge->solution = read_code_text(lua, arena);
    lua_pop(lua, 2);
}

static FigureRow read_row(lua_State *lua, int columns, Arena *arena)
{
    FigureRow row = {.cells = arena_array(arena, const char *, columns),
                     .values = arena_array(arena, double, columns),
                     .is_marked = table_boolean(lua, "marked")};
    table_each (lua, "cells", i) {
        row.cells[i] = table_string(lua, "text", arena);
        row.values[i] = table_number(lua, "value", NAN);
    }
    return row;
}

static const Figure *read_figure(lua_State *lua, Arena *arena)
{
    if (!table_enter(lua, "figure"))
        return NULL;
    Figure *figure = arena_new(arena, Figure);
    const char *form = table_string(lua, "form", arena);
    if (!string_equal(form, "tabulate"))
        figure->kind = string_equal(form, "bars") ? FIGURE_BARS : FIGURE_PLOT;
    figure->title = table_string(lua, "title", arena);
    figure->remark = table_string(lua, "remark", arena);
    figure->logarithmic_x = table_boolean(lua, "log_x");
    figure->logarithmic_y = table_boolean(lua, "log_y");
    table_each (lua, "columns", i)
        arena_push(arena, &figure->columns, top_string(lua, arena));
    table_each (lua, "rows", i)
        arena_push(arena, &figure->rows, read_row(lua, figure->columns.count, arena));
    lua_pop(lua, 1);
    return figure;
}

static void read_pictures(lua_State *lua, Stage *stage)
{
    Arena *arena = &stage->arena;
    table_each (lua, "views", i)
        arena_push(arena, &stage->views, view_named(top_string(lua, arena)));
    table_each (lua, "more_views", i)
        arena_push(arena, &stage->more_views, view_named(top_string(lua, arena)));
    const char *main_view = table_string(lua, "main_view", arena);
    stage->main_view = main_view ? view_named(main_view) : NULL;
    stage->figure = read_figure(lua, arena);
    stage->is_revealed_later = table_boolean(lua, "reveal");
    stage->highlights = read_highlights(lua, arena);
    stage->callout = read_callout(lua, stage);
    stage->line = (int)table_integer(lua, "line", 0);
    stage->show_instructions = table_boolean(lua, "instructions");
    stage->is_introductory = table_boolean(lua, "introductory");
    if (stage->racer_count) {
        const System *system = history_system(stage->racers[0].history);
        int last_lane = system_options(system)->machine->gpu.warp_size - 1;
        stage->lane = (int)CLAMP(table_integer(lua, "lane", 0), 0, last_lane);
    }
}

static void read_prose(lua_State *lua, Stage *stage)
{
    Arena *arena = &stage->arena;
    const char *text = table_string(lua, "text", arena);
    stage->text = text ? text : "";
    stage->after = table_string(lua, "after", arena);
    stage->text_wording = read_wording(lua, "text_wording", arena);
    stage->after_wording = read_wording(lua, "after_wording", arena);
    stage->has_varying_words = table_boolean(lua, "has_varying_words");
    stage->notes = table_string(lua, "notes", arena);
    read_question(lua, stage);
    read_challenge(lua, stage);
    table_each (lua, "labels", i)
        stage->racers[i].label = top_string(lua, arena);
    table_each (lua, "pauses", i) {
        Span span = {sandbox_of(lua)->source, (int)table_integer(lua, "defined_at", 0)};
        arena_push(arena, &stage->written_pauses, span);
        add_pause(lua, stage, i);
    }
    table_each (lua, "broken_claims", i) {
        Span span = {sandbox_of(lua)->source, (int)table_integer(lua, "line", 0)};
        arena_push(arena, &stage->broken_claims, (Claim){table_string(lua, "text", arena), span});
    }
}

static void push_options(lua_State *lua, const StageOptions *options)
{
    lua_newtable(lua);
    for (int i = 0; i < MAX_KNOBS; i++) {
        lua_pushinteger(lua, options->knobs[i]);
        table_append(lua, "knobs");
    }
    lua_pushboolean(lua, options->flip_optimiser);
    lua_setfield(lua, -2, "flip_optimiser");
    lua_pushboolean(lua, options->use_solution);
    lua_setfield(lua, -2, "use_solution");
    table_set_number(lua, "seed", options->seed);
    table_set_string(lua, "edited_code", options->edited_code);
}

static Listing list_racer(Stage *stage, int index)
{
    const Racer *racer = &stage->racers[index];
    return listing_of(&(ListingOptions){.history = racer->history,
                                        .defines = racer->defines.items,
                                        .define_count = racer->defines.count,
                                        .rival = stage->racers[1 - index].history},
                      &stage->arena);
}

/* Goes on once stage.open() has returned. */
static int read_step(lua_State *lua, int status, lua_KContext context)
{
    (void)status, (void)context;
    Stage *stage = staging_of(lua)->stage;
    if (stage->racer_count > 1)
        stage->difference =
            difference_between(list_racer(stage, 0), list_racer(stage, 1), &stage->arena);
    read_start(lua, stage);
    read_pictures(lua, stage);
    read_prose(lua, stage);
    return read_drawings(lua);
}

static int open_step(lua_State *lua)
{
    Staging *staging = staging_of(lua);
    sandbox_of(lua)->usual_line = staging->lesson->steps.items[staging->step].span.line;
    sandbox_require(lua, "stage");
    lua_getfield(lua, -1, "open");
    lua_pushinteger(lua, staging->step + 1);
    push_options(lua, &staging->options);
    lua_callk(lua, 2, 1, 0, read_step);
    return read_step(lua, LUA_OK, 0);
}

struct StageJob {
    Staging staging;
    CallState state;
};

StageJob *stage_job_begin(Lesson *lesson, int step, const StageOptions *options,
                          Diagnostics *diagnostics)
{
    assert(step >= 0 && step < lesson->steps.count);
    const Step *outline = &lesson->steps.items[step];
    if (outline->origin)
        return stage_job_begin(outline->origin, outline->origin_index, options, diagnostics);
    StageJob *job = allocate(sizeof *job);
    job->staging = (Staging){
        .lesson = lesson, .stage = allocate(sizeof(Stage)), .step = step, .options = *options};
    job->state = CALL_SUSPENDED;
    sandbox_begin(lesson->sandbox, open_step, &job->staging, diagnostics);
    return job;
}

bool stage_job_work(StageJob *job)
{
    if (job->state == CALL_SUSPENDED)
        job->state = sandbox_resume(job->staging.lesson->sandbox);
    return job->state != CALL_SUSPENDED;
}

int64_t stage_job_instructions(const StageJob *job)
{
    return job->staging.bursts * BURST_EFFORT;
}

Stage *stage_job_end(StageJob *job)
{
    Staging *staging = &job->staging;
    if (job->state == CALL_SUSPENDED)
        sandbox_cancel(staging->lesson->sandbox, staging->run.line);
    staging_drop_passing_run(staging);
    Stage *stage = staging->stage;
    if (job->state != CALL_RETURNED) {
        if (staging->options.blame)
            *staging->options.blame = staging->blame;
        stage_free(stage);
        stage = NULL;
    }
    free(job);
    return stage;
}

Stage *lesson_stage(Lesson *lesson, int step, const StageOptions *options, Diagnostics *diagnostics)
{
    StageJob *job = stage_job_begin(lesson, step, options, diagnostics);
    while (!stage_job_work(job))
        continue;
    return stage_job_end(job);
}

void stage_free(Stage *stage)
{
    if (!stage)
        return;
    for (int i = 0; i < stage->racer_count; i++)
        history_free(stage->racers[i].history);
    array_each (program, &stage->own_programs)
        program_free(*program);
    arena_free(&stage->arena);
    free(stage);
}
