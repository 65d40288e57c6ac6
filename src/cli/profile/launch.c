/* One launch in the report: its resources, its traffic against the ideal, and what warps waited
 * for. The terms are Nsight Compute's, so that a student meets them again there. */
#include "analysis/roofline.h"
#include "base/numbers.h"
#include "cli/profile/report.h"
#include "view/canvas/glyphs.h"

enum { VALUE_COLUMN = 18, BAR_WIDTH = 12 };

/* A state that takes less of the warps' time than this is left out. */
#define LEAST_STATE_SHARE 0.02

/* The heading counts from the first block to the last store. These are a launch's other lengths. */
static void draw_time(ReportPage *page, const Profile *profile, const LaunchProfile *launch)
{
    const Activity *activity = launch->activity;
    Cycle busy = launch->run->cycles, rest = activity->end - activity->moving - busy;
    if (rest > 0)
        page_prose(page, "Cycles", VALUE_COLUMN, ROLE_TEXT,
                   "%s on the busiest SM, %s more until all is done and stored",
                   format_count(busy).text, format_count(rest).text);
    else
        page_prose(page, "Cycles", VALUE_COLUMN, ROLE_TEXT, "%s on the busiest SM",
                   format_count(busy).text);
    if (activity->start < activity->moving)
        page_prose(page, "With set-up", VALUE_COLUMN, ROLE_TEXT, "%s, as on the timeline",
                   format_time(activity_microseconds(profile, activity)).text);
}

static void draw_resources(ReportPage *page, const Profile *profile, const Run *run)
{
    static const char *const limits[LIMIT_COUNT] = {
        [LIMIT_THREADS] = "warps",
        [LIMIT_BLOCKS] = "blocks",
        [LIMIT_REGISTERS] = "registers",
        [LIMIT_SHARED] = "shared memory",
    };
    const Launch *launch = &run->launch;
    const Function *kernel = launch->kernel;
    page_prose(page, "Grid", VALUE_COLUMN, ROLE_TEXT, "%s of %s on %d of %s, %.2f waves",
               format_counted((int64_t)dim3_volume(launch->grid), "block", "blocks").text,
               format_counted((int64_t)dim3_volume(launch->block), "thread", "threads").text,
               run->sms_used, format_counted(profile->spec->sms, "SM", "SMs").text,
               waves_of(profile->spec, run));
    page_prose(page, "A thread", VALUE_COLUMN, kernel->local_bytes ? ROLE_WARNING : ROLE_TEXT,
               "%s, %s of local memory, %s spilled",
               format_counted(kernel->thread_registers, "register", "registers").text,
               format_bytes(kernel->local_bytes).text, format_bytes(kernel->spilled_bytes).text);
    if (kernel->shared_bytes + launch->dynamic_shared_bytes)
        page_prose(page, "A block", VALUE_COLUMN, ROLE_TEXT, "%s of shared memory",
                   format_bytes(kernel->shared_bytes + launch->dynamic_shared_bytes).text);
    page_prose(page, "Occupancy", VALUE_COLUMN, ROLE_TEXT,
               "%d%% achieved, %d%% theoretical (limited by %s)",
               percent_of(achieved_occupancy(profile->spec, run), 1),
               percent_of(theoretical_occupancy(profile->spec, &run->occupancy), 1),
               limits[run->occupancy.limited_by]);
}

static void draw_instructions(ReportPage *page, const Profile *profile, const Counters *counters)
{
    double lanes = active_lanes(counters);
    page_prose(page, "Instructions", VALUE_COLUMN,
               lanes < POOR_LANE_SHARE * profile->spec->warp_size ? ROLE_WARNING : ROLE_TEXT,
               "%s, with %.3g of %d lanes active", format_count(counters->instructions).text, lanes,
               profile->spec->warp_size);
    if (counters->divergent_branches)
        page_prose(page, "Branches", VALUE_COLUMN, ROLE_TEXT, "%s, of which %s diverged",
                   format_count(counters->branches).text,
                   format_count(counters->divergent_branches).text);
    if (counters->mispredicted_branches)
        page_prose(page, "Mispredicted", VALUE_COLUMN, ROLE_TEXT, "%s of %s branches",
                   format_count(counters->mispredicted_branches).text,
                   format_count(counters->branches).text);
}

/* An `ideal` of 0 is unknown. */
static void draw_traffic(ReportPage *page, const char *label, int64_t requests, int64_t count,
                         const char *what, int64_t ideal)
{
    if (!requests)
        return;
    double excess = share_of((double)count, (double)ideal);
    const char *verdict = !ideal ? ""
                          : count == ideal
                              ? ": the ideal"
                              : arena_format(&page->arena, ": %.3g× the ideal", excess);
    page_prose(page, label, VALUE_COLUMN, excess > NOTABLE_EXCESS ? ROLE_WARNING : ROLE_TEXT,
               "%s, %s %s%s", format_counted(requests, "request", "requests").text,
               format_count(count).text, what, verdict);
}

static void draw_hit_rates(ReportPage *page, const Counters *counters)
{
    int64_t hits[] = {counters->l1_hits, counters->l2_hits, counters->l3_hits};
    int64_t misses[] = {counters->l1_misses, counters->l2_misses, counters->l3_misses};
    Text rates = {0};
    for (int level = 0; level < MAX_CACHES; level++)
        if (hits[level] + misses[level])
            text_format(&rates, "%sL%d %d%%", rates.length ? ", " : "", level + 1,
                        percent_of((double)hits[level], (double)(hits[level] + misses[level])));
    if (rates.length)
        page_prose(page, "Load hit rate", VALUE_COLUMN, ROLE_TEXT, "%s", text_string(&rates));
    text_free(&rates);
}

static void draw_memory(ReportPage *page, const Counters *c)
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
    draw_traffic(page, "Global atomics", c->global_atomic_requests, c->global_atomic_sectors,
                 "sectors", c->global_atomic_ideal_sectors);
    if (c->global_atomic_passes > c->global_atomic_requests)
        draw_traffic(page, "  taking turns", c->global_atomic_requests, c->global_atomic_passes,
                     "turns", c->global_atomic_requests);
    draw_traffic(page, "Shared atomics", c->shared_atomic_requests, c->shared_atomic_wavefronts,
                 "passes (wavefronts)", c->shared_atomic_ideal_wavefronts);
    if (local_sectors(c))
        page_prose(page, "Local memory", VALUE_COLUMN, ROLE_WARNING, "%s loaded, %s stored",
                   format_counted(c->local_load_sectors, "sector", "sectors").text,
                   format_count(c->local_store_sectors).text);
    draw_hit_rates(page, c);
    if (dram_bytes(c) > 0)
        page_prose(page, "DRAM", VALUE_COLUMN, ROLE_TEXT, "%s read, %s written",
                   format_bytes((uint64_t)c->dram_read_bytes).text,
                   format_bytes((uint64_t)c->dram_write_bytes).text);
}

static void draw_share(ReportPage *page, const char *label, Style style, double share,
                       const char *text)
{
    Pane pane = page_rows(page, 1);
    pane_text(pane, 0, 2, ROLE_FAINT, label);
    pane_repeat(pane, 0, VALUE_COLUMN, ROLE_IDLE, GLYPH_IDLE, BAR_WIDTH);
    draw_share_bar(pane, 0, VALUE_COLUMN, BAR_WIDTH, style, share);
    int column = VALUE_COLUMN + BAR_WIDTH + 5;
    pane_right(pane, 0, column, ROLE_FIGURE, "%d%%", percent_of(share, 1));
    pane_clipped(pane, 0, column + 2, PAGE_WIDTH - column - 2, ROLE_TEXT, text);
}

/* How near the launch comes to each of the machine's limits. */
static void draw_throughput(ReportPage *page, const Profile *profile, const LaunchProfile *launch)
{
    const GpuSpec *spec = profile->spec;
    const Counters *counters = &launch->counters;
    double cycles = (double)launch->run->cycles;
    page_rows(page, 1);
    draw_share(page, "Of the peak", ROLE_ACTIVE,
               share_of((double)counters->instructions,
                        cycles * spec->sms * spec->schedulers * spec->issue_width),
               "issue slots");
    if (counters->flops)
        draw_share(page, "", ROLE_ACTIVE,
                   share_of((double)counters->flops, cycles * peak_flops_per_cycle(spec)),
                   arena_format(
                       &page->arena, "arithmetic (FP32 peak): %s GFLOP/s",
                       format_number(roofline_point(counters, launch->microseconds).gflops).text));
    if (shared_wavefronts(counters))
        draw_share(page, "", ROLE_ACTIVE,
                   share_of((double)shared_wavefronts(counters) * spec->shared.pass_cycles,
                            cycles * spec->sms),
                   "shared memory");
    draw_share(
        page, "", ROLE_ACTIVE,
        share_of((double)dram_bytes(counters), cycles * spec->dram.bytes_per_cycle),
        arena_format(
            &page->arena, "DRAM bandwidth: %s",
            format_rate(share_of((double)dram_bytes(counters), launch->microseconds) / 1e3).text));
}

typedef struct {
    int64_t cycles;
    Style style;
    const char *text;
} StateShare;

static void draw_states(ReportPage *page, const Counters *counters)
{
    StateShare states[2 + STALL_REASON_COUNT] = {
        {counters->instructions, ROLE_ACTIVE, "selected"},
        {counters->ready_cycles, ROLE_WAITING, "not_selected: ready, but not its turn"},
    };
    for (StallReason reason = 0; reason < STALL_REASON_COUNT; reason++)
        states[2 + reason] = (StateShare){
            .cycles = counters->stalls[reason],
            .style = ROLE_STALLED,
            .text = arena_format(&page->arena, "%s: %s", stall_key(reason), stall_cause(reason))};
    page_rows(page, 1);
    /* The longest first: each turn takes the greatest that is left. */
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

void report_launch(ReportPage *page, const Profile *profile, const LaunchProfile *launch)
{
    const Run *run = launch->run;
    bool is_estimate = launch->activity->is_estimate;
    page_heading(
        page,
        arena_format(&page->arena, "%d  %.40s", launch->number, run->launch.kernel->full_name),
        arena_format(
            &page->arena, "%s%s, %s", is_estimate ? "about " : "",
            format_time(launch->microseconds).text,
            format_counted(launch->activity->end - launch->activity->moving, "cycle", "cycles")
                .text));
    if (is_estimate)
        page_prose(page, "Estimated", VALUE_COLUMN, ROLE_WARNING, "from the %s that were timed",
                   format_counted((int64_t)run->timed_blocks, "block", "blocks").text);
    draw_time(page, profile, launch);
    draw_resources(page, profile, run);
    draw_instructions(page, profile, &launch->counters);
    draw_memory(page, &launch->counters);
    draw_throughput(page, profile, launch);
    draw_states(page, &launch->counters);
    report_listing(page, profile, launch);
}
