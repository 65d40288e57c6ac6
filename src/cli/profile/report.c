/* The profile for people: all launches side by side, the transfers, the launches that matter in
 * detail, a roofline, and last what to try. */
#include "cli/profile/report.h"

#include "base/numbers.h"
#include "platform/file.h"
#include "view/canvas/glyphs.h"

#include <math.h>

/* Beyond these, only the launches that take the most time are listed, and explained. */
enum { MAX_LISTED = 30, MAX_EXPLAINED = 8 };

typedef ARRAY(const LaunchProfile *) Choice;

static int compare_times(const void *first, const void *second)
{
    const LaunchProfile *a = *(const LaunchProfile *const *)first,
                        *b = *(const LaunchProfile *const *)second;
    if (a->total_microseconds == b->total_microseconds)
        return a->number - b->number;
    return a->total_microseconds < b->total_microseconds ? 1 : -1;
}

static int compare_numbers(const void *first, const void *second)
{
    return (*(const LaunchProfile *const *)first)->number -
           (*(const LaunchProfile *const *)second)->number;
}

/* The longest launches, in the order in which they ran. */
static Choice choose_longest(ReportPage *page, const Profile *profile, int most)
{
    Choice choice = {0};
    array_each (launch, &profile->launches)
        arena_push(&page->arena, &choice, launch);
    if (!choice.count)
        return choice;
    qsort(choice.items, (size_t)choice.count, sizeof *choice.items, compare_times);
    choice.count = MINIMUM(choice.count, most);
    qsort(choice.items, (size_t)choice.count, sizeof *choice.items, compare_numbers);
    return choice;
}

static void draw_excess(Pane pane, int end, int64_t count, int64_t ideal)
{
    double excess = share_of((double)count, (double)ideal);
    if (ideal)
        pane_right(pane, 0, end, excess > NOTABLE_EXCESS ? ROLE_WARNING : ROLE_TEXT, "%.1f×",
                   excess);
    else
        pane_right(pane, 0, end, ROLE_IDLE, GLYPH_IDLE);
}

static void draw_row(ReportPage *page, const Profile *profile, const LaunchProfile *launch,
                     double longest)
{
    const Counters *c = &launch->counters;
    const Launch *shape = &launch->run->launch;
    double lanes = active_lanes(c) / profile->spec->warp_size;
    Pane pane = page_rows(page, 1);
    pane_right(pane, 0, 4, ROLE_FIGURE, "%d", launch->number);
    int end = 28;
    if (launch->repeats > 1)
        end = pane_right(pane, 0, end, ROLE_FAINT, "×%d", launch->repeats) - 1;
    pane_clipped(pane, 0, 6, end - 6, ROLE_TEXT, shape->kernel->full_name);
    pane_right(pane, 0, 37, ROLE_STRONG, "%s%s", launch->activity->is_estimate ? "≈" : "",
               format_time(launch->microseconds).text);
    draw_share_bar(pane, 0, 38, 8, ROLE_ACTIVE, share_of(launch->microseconds, longest));
    pane_right(pane, 0, 53, ROLE_TEXT, "%d%%",
               percent_of(achieved_occupancy(profile->spec, launch->run), 1));
    pane_right(pane, 0, 60, lanes < POOR_LANE_SHARE ? ROLE_WARNING : ROLE_TEXT, "%d%%",
               percent_of(lanes, 1));
    draw_excess(pane, 68, all_global_sectors(c), all_ideal_global_sectors(c));
    draw_excess(pane, 80, all_shared_wavefronts(c), all_ideal_shared_wavefronts(c));
}

static void draw_launches(ReportPage *page, const Profile *profile)
{
    Choice listed = choose_longest(page, profile, MAX_LISTED);
    double longest = 0, total = 0;
    array_each (launch, &listed)
        longest = fmax(longest, (*launch)->microseconds);
    array_each (launch, &profile->launches)
        total += launch->total_microseconds;
    page_heading(page, "Launches",
                 arena_format(&page->arena, "%s in all", format_time(total).text));
    if (!listed.count) {
        page_prose(page, NULL, 2, ROLE_TEXT, "No kernel ran to its end.");
        return;
    }
    Pane pane = page_rows(page, 2);
    pane_text(pane, 0, 61, ROLE_FAINT, "against the ideal:");
    pane_text(pane, 1, 3, ROLE_FAINT,
              "#  kernel                     time       occupancy  lanes sectors      passes");
    array_each (launch, &listed)
        draw_row(page, profile, *launch, longest);
    if (listed.count < profile->launches.count)
        page_prose(page, NULL, 6, ROLE_FAINT, "and %d shorter ones; `--json` lists all",
                   profile->launches.count - listed.count);
}

typedef struct {
    int count;
    uint64_t bytes;
    double microseconds;
} TransferTotal;

enum { PINNED, PAGEABLE, MANAGED, HOST_KINDS, DIRECTIONS = DIRECTION_PEER + 1 };

static void draw_traffic(ReportPage *page, const TransferTotal *traffic, Direction direction,
                         int kind)
{
    static const char *const directions[] = {"to the GPU", "to the host", "within a GPU",
                                             "between GPUs"};
    static const char *const kinds[HOST_KINDS] = {"", ", pageable", ", managed"};
    Pane pane = page_rows(page, 1);
    pane_format(pane, 0, 2, ROLE_TEXT, "%s%s", directions[direction], kinds[kind]);
    pane_right(pane, 0, 37, ROLE_STRONG, "%s", format_time(traffic->microseconds).text);
    pane_right(pane, 0, 53, ROLE_TEXT, "%s",
               format_counted(traffic->count, "transfer", "transfers").text);
    pane_right(pane, 0, 68, ROLE_TEXT, "%s", format_bytes(traffic->bytes).text);
    pane_right(pane, 0, 80, ROLE_TEXT, "%s",
               format_rate(share_of((double)traffic->bytes, traffic->microseconds) / 1e3).text);
}

static void draw_transfers(ReportPage *page, const Profile *profile)
{
    TransferTotal traffic[DIRECTIONS][HOST_KINDS] = {0};
    double total = 0;
    for (int i = 0; i < system_activity_count(profile->system); i++) {
        const Activity *activity = system_activity(profile->system, i);
        if (!activity_is_transfer(activity))
            continue;
        int kind = activity->kind == ACTIVITY_MIGRATION ? MANAGED
                   : activity->is_staged                ? PAGEABLE
                                                        : PINNED;
        TransferTotal *sum = &traffic[activity->direction][kind];
        sum->count++;
        sum->bytes += activity->bytes;
        sum->microseconds += activity_microseconds(profile, activity);
        total += activity_microseconds(profile, activity);
    }
    if (total > 0)
        page_heading(page, "Transfers",
                     arena_format(&page->arena, "%s in all", format_time(total).text));
    for (int direction = 0; direction < DIRECTIONS; direction++)
        for (int kind = 0; kind < HOST_KINDS; kind++)
            if (traffic[direction][kind].count)
                draw_traffic(page, &traffic[direction][kind], direction, kind);
}

static void draw_advice(ReportPage *page, const Profile *profile)
{
    page_heading(page, "Worth trying", NULL);
    if (!profile->advice.count)
        page_prose(page, NULL, 2, ROLE_TEXT, "Nothing stands out.");
    array_each (advice, &profile->advice) {
        int number = (int)(advice - profile->advice.items) + 1;
        Pane pane = page_rows(page, number == 1 ? 1 : 2);
        int row = pane.height - 1;
        pane_format(pane, row, 2, ROLE_FIGURE, "%d", number);
        if (advice->span.source)
            pane_format(pane, row, 5, ROLE_STRONG, "%.36s:%d", path_name(advice->span.source->path),
                        advice->span.line);
        int start = pane_right(pane, row, PAGE_WIDTH, ROLE_KEY, "warpstep %s", advice->lesson);
        pane_right(pane, row, start - 1, ROLE_FAINT, "lesson:");
        page_prose(page, NULL, 5, ROLE_TEXT, "%s",
                   message_words(&page->arena, advice->message, NULL));
    }
}

/* Sampling times whole waves, so it saves nothing on a launch of one or two. */
static void suggest_sampling(ReportPage *page, const Profile *profile)
{
    enum { SLOW_INSTRUCTIONS = 10000000 }; /* Some seconds of simulating. */
    bool would_help = false;
    array_each (launch, &profile->launches)
        would_help |= launch->counters.instructions > SLOW_INSTRUCTIONS &&
                      !launch->activity->is_estimate && waves_of(profile->spec, launch->run) > 2;
    if (would_help)
        page_prose(page, NULL, 6, ROLE_FAINT,
                   "`--sample` would estimate the large launches in much less time.");
}

void report_profile(ReportPage *page, const Profile *profile)
{
    const GpuSpec *spec = profile->spec;
    const SystemOptions *options = system_options(profile->system);
    Pane pane = page_rows(page, 3);
    pane_format(pane, 1, 2, ROLE_TITLE, "Profile of %s",
                path_name(profile->program->sources.items[0]->path));
    pane_right(
        pane, 1, PAGE_WIDTH, ROLE_STRONG, "%s from start to end",
        format_time(machine_microseconds(profile->machine, system_now(profile->system))).text);
    pane_format(pane, 2, 2, ROLE_FAINT, "Simulated %s%s%s, optimiser %s%s", spec->product,
                *spec->note ? ", " : "", spec->note, profile->program->is_optimised ? "on" : "off",
                options->cold_caches ? ", cold caches" : "");
    draw_launches(page, profile);
    suggest_sampling(page, profile);
    draw_transfers(page, profile);
    Choice explained = choose_longest(page, profile, MAX_EXPLAINED);
    array_each (launch, &explained)
        report_launch(page, profile, *launch);
    if (explained.count)
        report_roofline(page, profile, explained.items, explained.count);
    draw_advice(page, profile);
}
