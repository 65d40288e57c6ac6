/* One launch in the report: its resources, its traffic against the ideal, and what warps waited
 * for. The terms are Nsight Compute's, so that a student meets them again there. */
#include "cli/profile/profile.h"

enum { VALUE_COLUMN = 18, BAR_WIDTH = 12 };

/* A state that takes less of the warps' time than this is left out. */
#define LEAST_STATE_SHARE 0.02

/* The heading counts from the first block to the last store. These are a launch's other lengths. */
static void draw_time(Page *page, const Profile *profile, const Measured *launch)
{
    const Activity *activity = launch->activity;
    Cycle busy = launch->run->cycles, rest = activity->end - activity->moving - busy;
    if (rest > 0)
        page_prose(page, "Cycles", VALUE_COLUMN, ROLE_TEXT,
                   "%s on the busiest SM, %s more until all is done and stored",
                   page_count(page, busy), page_count(page, rest));
    else
        page_prose(page, "Cycles", VALUE_COLUMN, ROLE_TEXT, "%s on the busiest SM",
                   page_count(page, busy));
    if (activity->start < activity->moving)
        page_prose(page, "With set-up", VALUE_COLUMN, ROLE_TEXT, "%s, as on the timeline",
                   page_time(page, activity_microseconds(profile, activity)));
}

static void draw_resources(Page *page, const Profile *profile, const Run *run)
{
    static const char *const limits[LIMIT_COUNT] = {"warps", "blocks", "registers",
                                                    "shared memory"};
    const Launch *launch = &run->launch;
    const Function *kernel = launch->kernel;
    page_prose(page, "Grid", VALUE_COLUMN, ROLE_TEXT, "%s of %s on %d of %s, %.2f waves",
               page_counted(page, (int64_t)dim3_volume(launch->grid), "block"),
               page_counted(page, (int64_t)dim3_volume(launch->block), "thread"), run->sms_used,
               page_counted(page, profile->spec->sms, "SM"), waves_of(profile, run));
    page_prose(page, "A thread", VALUE_COLUMN, kernel->local_bytes ? ROLE_WARNING : ROLE_TEXT,
               "%s, %s of local memory, %d spilled",
               page_counted(page, kernel->thread_registers, "register"),
               page_kibibytes(page, kernel->local_bytes), kernel->spilled_bytes);
    if (kernel->shared_bytes + launch->dynamic_shared_bytes)
        page_prose(page, "A block", VALUE_COLUMN, ROLE_TEXT, "%s of shared memory",
                   page_kibibytes(page, kernel->shared_bytes + launch->dynamic_shared_bytes));
    page_prose(page, "Occupancy", VALUE_COLUMN, ROLE_TEXT,
               "%.0f%% achieved, %.0f%% theoretical (limited by %s)",
               100 * achieved_occupancy(profile, run), 100 * theoretical_occupancy(profile, run),
               limits[run->occupancy.limited_by]);
}

static void draw_instructions(Page *page, const Profile *profile, const Counters *counters)
{
    double lanes = active_lanes(counters);
    page_prose(page, "Instructions", VALUE_COLUMN,
               lanes < 0.75 * profile->spec->warp_size ? ROLE_WARNING : ROLE_TEXT,
               "%s, with %.3g of %d lanes active", page_count(page, counters->instructions), lanes,
               profile->spec->warp_size);
    if (counters->divergent_branches)
        page_prose(page, "Branches", VALUE_COLUMN, ROLE_TEXT, "%s, of which %s diverged",
                   page_count(page, counters->branches),
                   page_count(page, counters->divergent_branches));
    if (counters->mispredicted_branches)
        page_prose(page, "Mispredicted", VALUE_COLUMN, ROLE_TEXT, "%s of %s branches",
                   page_count(page, counters->mispredicted_branches),
                   page_count(page, counters->branches));
}

/* An `ideal` of 0 is unknown. */
static void draw_traffic(Page *page, const char *label, int64_t requests, int64_t count,
                         const char *what, int64_t ideal)
{
    if (!requests)
        return;
    double excess = share_of((double)count, (double)ideal);
    const char *verdict = !ideal ? ""
                          : count == ideal
                              ? ": the ideal"
                              : arena_format(&page->arena, ": %.3g× the ideal", excess);
    page_prose(page, label, VALUE_COLUMN, excess > 1.2 ? ROLE_WARNING : ROLE_TEXT, "%s, %s %s%s",
               page_counted(page, requests, "request"), page_count(page, count), what, verdict);
}

static void draw_hit_rates(Page *page, const Counters *counters)
{
    int64_t hits[] = {counters->l1_hits, counters->l2_hits, counters->l3_hits};
    int64_t misses[] = {counters->l1_misses, counters->l2_misses, counters->l3_misses};
    Text rates = {0};
    for (int level = 0; level < MAX_CACHES; level++)
        if (hits[level] + misses[level])
            text_format(&rates, "%sL%d %.0f%%", rates.length ? ", " : "", level + 1,
                        100 * share_of((double)hits[level], (double)(hits[level] + misses[level])));
    if (rates.length)
        page_prose(page, "Load hit rate", VALUE_COLUMN, ROLE_TEXT, "%s", text_string(&rates));
    text_free(&rates);
}

static void draw_memory(Page *page, const Counters *c)
{
    draw_traffic(page, "Global loads", c->global_load_requests, c->global_load_sectors, "sectors",
                 c->global_load_ideal_sectors);
    draw_traffic(page, "Global stores", c->global_store_requests, c->global_store_sectors,
                 "sectors", c->global_store_ideal_sectors);
    draw_traffic(page, "Shared memory", shared_requests(c), shared_wavefronts(c),
                 "passes (wavefronts)", ideal_shared_wavefronts(c));
    draw_traffic(page, "Constant memory", c->constant_requests, c->constant_passes, "addresses",
                 c->constant_requests);
    draw_traffic(page, "Textures", c->texture_requests, c->texture_sectors, "sectors", 0);
    draw_traffic(page, "Atomics", c->atomic_requests, c->atomic_passes, "turns",
                 c->atomic_requests);
    if (c->local_load_sectors + c->local_store_sectors)
        page_prose(page, "Local memory", VALUE_COLUMN, ROLE_WARNING, "%s loaded, %s stored",
                   page_counted(page, c->local_load_sectors, "sector"),
                   page_count(page, c->local_store_sectors));
    draw_hit_rates(page, c);
    if (dram_bytes(c) > 0)
        page_prose(page, "DRAM", VALUE_COLUMN, ROLE_TEXT, "%s read, %s written",
                   page_bytes(page, (double)c->dram_read_bytes),
                   page_bytes(page, (double)c->dram_write_bytes));
}

static void draw_share(Page *page, const char *label, Style style, double share, const char *text)
{
    Pane pane = page_rows(page, 1);
    pane_text(pane, 0, 2, ROLE_FAINT, label);
    pane_repeat(pane, 0, VALUE_COLUMN, ROLE_IDLE, GLYPH_IDLE, BAR_WIDTH);
    draw_share_bar(pane, 0, VALUE_COLUMN, BAR_WIDTH, style, share);
    int column = VALUE_COLUMN + BAR_WIDTH + 5;
    pane_right(pane, 0, column, ROLE_FIGURE, "%.0f%%", 100 * share);
    pane_clipped(pane, 0, column + 2, PAGE_WIDTH - column - 2, ROLE_TEXT, text);
}

/* How near the launch comes to each of the machine's limits. */
static void draw_throughput(Page *page, const Profile *profile, const Measured *launch)
{
    const GpuSpec *spec = profile->spec;
    const Counters *counters = &launch->counters;
    double cycles = (double)launch->run->cycles, seconds = launch->microseconds / 1e6;
    page_rows(page, 1);
    draw_share(page, "Of the peak", ROLE_ACTIVE,
               share_of((double)counters->instructions,
                        cycles * spec->sms * spec->schedulers * spec->issue_width),
               "issue slots");
    if (counters->flops)
        draw_share(page, "", ROLE_ACTIVE,
                   share_of((double)counters->flops, cycles * peak_flops(spec)),
                   arena_format(&page->arena, "arithmetic (FP32 peak): %s GFLOP/s",
                                page_count(page, (int64_t)share_of((double)counters->flops / 1e9,
                                                                   seconds))));
    if (shared_wavefronts(counters))
        draw_share(page, "", ROLE_ACTIVE,
                   share_of((double)shared_wavefronts(counters) * spec->shared.pass_cycles,
                            cycles * spec->sms),
                   "shared memory");
    draw_share(page, "", ROLE_ACTIVE,
               share_of(dram_bytes(counters), cycles * spec->dram.bytes_per_cycle),
               arena_format(&page->arena, "DRAM bandwidth: %s/s",
                            page_bytes(page, share_of(dram_bytes(counters), seconds))));
}

typedef struct {
    int64_t cycles;
    Style style;
    const char *text;
} StateShare;

static void draw_states(Page *page, const Counters *counters)
{
    StateShare states[2 + STALL_REASON_COUNT] = {
        {counters->instructions, ROLE_ACTIVE, "selected"},
        {counters->ready_cycles, ROLE_WAITING, "not_selected: ready, but not its turn"},
    };
    for (StallReason reason = 0; reason < STALL_REASON_COUNT; reason++)
        states[2 + reason] = (StateShare){
            counters->stalls[reason], ROLE_STALLED,
            arena_format(&page->arena, "%s: %s", stall_key(reason), stall_cause(reason))};
    page_rows(page, 1);
    for (const char *label = "Warp states";; label = "") {
        StateShare *longest = states;
        for (int i = 1; i < COUNT_OF(states); i++)
            longest = states[i].cycles > longest->cycles ? &states[i] : longest;
        double share = share_of((double)longest->cycles, (double)counters_warp_cycles(counters));
        if (share < LEAST_STATE_SHARE)
            return;
        draw_share(page, label, longest->style, share, longest->text);
        longest->cycles = 0;
    }
}

void draw_launch(Page *page, const Profile *profile, const Measured *launch)
{
    const Run *run = launch->run;
    bool is_estimate = launch->activity->is_estimate;
    page_heading(
        page,
        arena_format(&page->arena, "%d  %.40s", launch->number, run->launch.kernel->full_name),
        arena_format(
            &page->arena, "%s%s, %s", is_estimate ? "about " : "",
            page_time(page, launch->microseconds),
            page_counted(page, launch->activity->end - launch->activity->moving, "cycle")));
    if (is_estimate)
        page_prose(page, "Estimated", VALUE_COLUMN, ROLE_WARNING, "from the %s that were timed",
                   page_counted(page, (int64_t)run->timed_blocks, "block"));
    draw_time(page, profile, launch);
    draw_resources(page, profile, run);
    draw_instructions(page, profile, &launch->counters);
    draw_memory(page, &launch->counters);
    draw_throughput(page, profile, launch);
    draw_states(page, &launch->counters);
    draw_listing(page, profile, launch);
}
