/* The source, with the line that runs, what each line has cost so far, and on request the
 * instructions that it became. */
#include "analysis/metrics.h"
#include "base/numbers.h"
#include "base/utf8.h"
#include "platform/file.h"
#include "view/narrate/labels.h"
#include "view/narrate/sentence.h"
#include "view/pictures/pictures.h"
#include "view/query/changes.h"
#include "view/query/excerpt.h"
#include "view/query/warps.h"
#include "view/widgets/code.h"
#include "view/widgets/shapes.h"
#include "view/widgets/title.h"
#include "view/widgets/viewport.h"

enum { GUTTER = 7, GOOD_LINES = 4, PROJECTED_LINES = 6, LEAST_WIDTH_FOR_ORIGINS = 48 };

/* The pc that the followed warp issued last, or will issue first; NONE while no kernel runs. */
static int current_pc(const ViewContext *at)
{
    if (!at->record || at->is_over || !warp_is_resident(at->record, at->now))
        return NONE;
    const IssueRecord *issue = latest_issue(at, at->warp);
    return issue ? issue->pc : at->launch ? at->launch->kernel->first_pc : NONE;
}

/* The line of the followed warp's oldest load that is still under way, or 0. */
static int loading_line(const ViewContext *at)
{
    enum { ISSUES_LOOKED_AT = 64 };
    int end = current_pc(at) == NONE ? 0 : warp_issue_count(at->trace, at->warp, at->now);
    for (int i = MAXIMUM(0, end - ISSUES_LOOKED_AT); i < end; i++) {
        const IssueRecord *issue = &at->trace->issues.items[at->record->issues.items[i]];
        if (instruction_at(at, issue->pc)->op == OP_LOAD && issue->done > at->now)
            return line_at(at, issue->pc);
    }
    return 0;
}

/* Not a header of ours, in which a student should never find the pointer. */
static bool is_own_source(const ViewContext *at, const Source *source)
{
    array_each (own, &at->program->sources)
        if (*own == source)
            return !source->is_system;
    return false;
}

/* Where a fault stopped the program, else the warp's line, else the host's latest call. */
static Span current_span(const ViewContext *at)
{
    const Fault *fault = system_fault(at->system);
    if (fault && is_own_source(at, fault->span.source))
        return fault->span;
    if (current_pc(at) != NONE)
        return instruction_at(at, current_pc(at))->span;
    int count = system_activity_count(at->system);
    Span call = count ? system_activity(at->system, count - 1)->span : (Span){0};
    return !at->is_over && is_own_source(at, call.source) ? call : (Span){0};
}

/* The launched kernel, with the functions that it took code from. */
static Excerpt launched_code(const ViewContext *at, const Launch *launch)
{
    ViewContext other = *at;
    other.launch = launch;
    Excerpt excerpt = kernel_excerpt(&other);
    if (!excerpt.source || !launch)
        return excerpt;
    for (int pc = launch->kernel->first_pc; pc < launch->kernel->end_pc; pc++) {
        const Instruction *instruction = instruction_at(at, pc);
        Span span = instruction->op == OP_CALL && instruction->target != NONE
                        ? at->program->functions.items[instruction->target].span
                        : instruction->span;
        /* A function above the kernel is shown from the line before its code, which holds its
         * name. */
        if (span.source == excerpt.source && span.line > 0) {
            excerpt.first = MINIMUM(
                excerpt.first, MAXIMUM(1, span.line - (span.line < launch->kernel->span.line)));
            excerpt.last = MAXIMUM(excerpt.last, span.line);
        }
    }
    return excerpt;
}

static Excerpt whole_source(const Source *source)
{
    return (Excerpt){.source = source, .first = 1, .last = source_line_count(source)};
}

/* A program can be scrolled through. A script's source often holds variants that this run does not
 * use, and those are left out. */
static Excerpt excerpt_of(const ViewContext *at, const Launch *launch)
{
    Excerpt excerpt = launched_code(at, launch);
    bool is_whole = excerpt.source && (!at->script || at->scene->source.show_whole);
    return is_whole ? whole_source(excerpt.source) : excerpt;
}

/* Of a program, only the kernels ask for room. Its #include lines and its main() would take that
 * from the other pictures. */
static Heights measure(const Scene *scene, int width)
{
    enum { LAUNCHES_LOOKED_AT = 16 };
    (void)width;
    const ViewContext *at = context_of(scene);
    Excerpt excerpt = excerpt_of(at, NULL);
    int lines = 0, launches = 0;
    array_each (activity, &at->outcome->activities)
        if (activity->run && launches++ < LAUNCHES_LOOKED_AT) {
            const Function *kernel = activity->run->launch.kernel;
            excerpt = (at->script ? excerpt_of : launched_code)(at, &activity->run->launch);
            lines = MAXIMUM(lines, excerpt.last - excerpt.first + 1);
            if (scene->source.show_instructions)
                lines = MAXIMUM(lines, kernel->end_pc - kernel->first_pc);
        }
    lines = MAXIMUM(1, launches ? lines : excerpt.last);
    /* Code that is the student's own task never shrinks to a glimpse. */
    int good =
        1 + MINIMUM(lines, scene->audience.is_projected ? PROJECTED_LINES
                                                        : GOOD_LINES + scene->source.show_whole);
    return (Heights){.least = scene->source.show_whole ? good : 2, .good = good, .most = 1 + lines};
}

typedef struct LineNote {
    ShortString label;
    /* Over the ideal: 1 is perfect. The note with the most is shown. One that has no ideal is
     * ranked by a fixed value: under 1 if it only informs, and over 1 if it warns. */
    double excess;
} LineNote;

static void offer_note(LineNote *note, ShortString text, double excess)
{
    if (excess > note->excess)
        *note = (LineNote){.label = text, .excess = excess};
}

static void offer_passes(const ViewContext *at, LineNote *note, int64_t requests, int64_t passes,
                         int64_t ideal)
{
    if (requests > 0)
        offer_note(note, passes_text(at, (double)passes / requests, (double)ideal / requests),
                   (double)passes / ideal);
}

static void offer_sectors(const ViewContext *at, LineNote *note, int64_t requests, int64_t sectors,
                          int64_t ideal)
{
    if (requests > 0 && ideal > 0)
        offer_note(note, sectors_text(at, (double)sectors / requests, (double)ideal / requests),
                   (double)sectors / ideal);
}

/* The line's worst figure, for each request. */
static LineNote line_note(const ViewContext *at, const Source *source, int line)
{
    LineNote note = {0};
    if (!at->run || at->scene->hide_outcome || at->scene->audience.is_introductory)
        return note;
    Counters sum = run_line_counters(at->run, at->program, source, line);
    int64_t requests = shared_requests(&sum);
    int64_t passes = shared_wavefronts(&sum);
    int64_t ideal = MAXIMUM(1, ideal_shared_wavefronts(&sum));
    /* Every line has instructions, so they are only counted for a reader who looks at them. */
    if (sum.instructions && at->scene->source.show_instructions)
        offer_note(&note, issued_text(at, sum.instructions), 0.5);
    /* Local memory and textures have no ideal to compare with. */
    int64_t sectors = local_sectors(&sum) + sum.texture_sectors;
    if (sectors)
        offer_note(
            &note,
            short_format(tr_count(at->phrases, sectors, "%s sector in all", "%s sectors in all"),
                         format_count(sectors).text),
            0.75);
    offer_passes(at, &note, requests, passes, ideal);
    offer_passes(at, &note, sum.shared_atomic_requests, sum.shared_atomic_wavefronts,
                 sum.shared_atomic_ideal_wavefronts);
    offer_passes(at, &note, sum.constant_requests, sum.constant_passes, sum.constant_requests);
    offer_sectors(at, &note, sum.global_load_requests, sum.global_load_sectors,
                  sum.global_load_ideal_sectors);
    offer_sectors(at, &note, sum.global_store_requests, sum.global_store_sectors,
                  sum.global_store_ideal_sectors);
    offer_sectors(at, &note, sum.global_atomic_requests, sum.global_atomic_sectors,
                  sum.global_atomic_ideal_sectors);
    if (sum.divergent_branches)
        offer_note(
            &note,
            short_format(tr_count(at->phrases, sum.divergent_branches, "%s split", "%s splits"),
                         format_count(sum.divergent_branches).text),
            1.5);
    return note;
}

/* What the optimiser put in the place of the line's branch; NULL if it did not touch one. */
static const char *branch_replacement(const ViewContext *at, const Source *source, int line)
{
    const char *replacement = NULL;
    for (int pc = at->launch ? at->launch->kernel->first_pc : 0;
         at->launch && pc < at->launch->kernel->end_pc; pc++) {
        const Instruction *instruction = instruction_at(at, pc);
        if (instruction->replaces_branch && instruction->span.source == source &&
            instruction->span.line == line)
            replacement = instruction->op == OP_SELECT ? PHRASE("no branch: a select")
                                                       : PHRASE("no branch: predicated");
    }
    return replacement ? tr(at->phrases, replacement) : NULL;
}

/* Up to the comma, in any language: "32 passes" of "32 passes, ideal 1". */
static ShortString first_clause(ShortString text)
{
    char *wide = strstr(text.text, "，"), *comma = wide ? wide : strstr(text.text, ", ");
    if (comma)
        *comma = '\0';
    return text;
}

/* The code comes first. Returns false if there is no room for the note after it. */
static bool draw_note(Pane row, int used, LineNote note, const char *replaced)
{
    Role role = note.excess > 1 ? ROLE_WARNING : note.excess == 1 ? ROLE_GOOD : ROLE_FAINT;
    if (replaced && note.excess < 1) {
        note.label = short_format(GLYPH_MARK " %s", replaced);
        role = ROLE_GOOD;
    }
    if (used + 2 + utf8_width(note.label.text) > row.width)
        note.label = first_clause(note.label);
    if (used + 1 + utf8_width(note.label.text) > row.width)
        return false;
    int end = pane_right(row, 0, row.width, role, "%s", note.label.text);
    if (replaced && note.excess >= 1 && used + 6 + utf8_width(replaced) <= end)
        pane_right(row, 0, end - 2, ROLE_GOOD, GLYPH_MARK " %s", replaced);
    return true;
}

/* Says in a word what the mark in the gutter means, if that fits. Returns the columns then used. */
static int draw_state(Pane row, int used, Role role, const char *word)
{
    return used + 2 + utf8_width(word) <= row.width ? pane_text(row, 0, used + 2, role, word)
                                                    : used;
}

/* A warning for which its line has no room is offered to `crowded_out`. */
static void draw_line(const ViewContext *at, Pane row, const Source *source, int line,
                      bool is_current, LineNote *crowded_out)
{
    bool is_highlighted = line_is_highlighted(at->scene, line);
    Style number = is_highlighted            ? ROLE_HIGHLIGHT | STYLE_FILLED
                   : line == at->scene->line ? ROLE_SELECTION
                   : is_current              ? ROLE_CURRENT_LINE
                                             : ROLE_FAINT;
    pane_right(row, 0, GUTTER - 2, number, "%d", line);
    array_each (breakpoint, &at->scene->breakpoints)
        if (*breakpoint == line)
            pane_text(row, 0, 0, ROLE_BAD, GLYPH_MARK);
    if (is_current)
        draw_mark(row, 0, line < 1000 ? 1 : GUTTER - 2,
                  system_fault(at->system) ? (Mark){GLYPH_FAULT, ROLE_BAD}
                                           : (Mark){GLYPH_POINTER, ROLE_CURRENT_LINE});
    Pane code = pane_part(row, 0, GUTTER, row.width - GUTTER - 1, 1);
    LineNote note = line_note(at, source, line);
    int used = draw_code(code, source, line, 0, false), loading = loading_line(at);
    if (is_current && system_fault(at->system))
        used = draw_state(code, used, ROLE_BAD, tr(at->phrases, "fault"));
    else if (line == loading && !is_current)
        used = draw_state(code, used, ROLE_WAITING, tr(at->phrases, "loading"));
    if (!draw_note(code, used, note, branch_replacement(at, source, line)) && note.excess > 1)
        offer_note(crowded_out, short_format(tr(at->phrases, "line %d: %s"), line, note.label.text),
                   note.excess);
    /* A load holds the reader's eye, though the warp may have run on. */
    if (line == loading && !is_current)
        pane_text(row, 0, 1, ROLE_WAITING | STYLE_BOLD, GLYPH_REQUEST);
    if ((loading ? line == loading : is_current) || is_highlighted)
        pane_add_style(row, STYLE_TINTED);
    pane_set_target(row, (Target){TARGET_LINE, line});
}

/* Each has the number by which branches name it. */
static void draw_instructions(const ViewContext *at, Pane pane, int line)
{
    int current = current_pc(at), wanted = current;
    const Function *function =
        current == NONE ? at->launch->kernel : program_function_at(at->program, current);
    for (int pc = function->first_pc; wanted == NONE && pc < function->end_pc; pc++)
        if (line_at(at, pc) == line)
            wanted = pc;
    int first = function->first_pc + (int)viewport_around(wanted - function->first_pc, pane.height,
                                                          function->end_pc - function->first_pc)
                                         .home;
    for (int i = 0, pc = first; i < pane.height; i++, pc++) {
        Pane row = pane_part(pane, i, 1, pane.width, 1);
        pane_text(pane, i, 0, ROLE_BORDER, "│");
        if (pc >= function->end_pc)
            continue;
        pane_right(row, 0, 6, ROLE_FAINT, "%d", pc);
        int end = pane_clipped(row, 0, 7, row.width - 8,
                               line_at(at, pc) == line || pc == current ? ROLE_CODE : ROLE_FAINT,
                               instruction_text(at, pc).text);
        ShortString origin = short_format(tr(at->phrases, "line %d"), line_at(at, pc));
        if (row.width >= LEAST_WIDTH_FOR_ORIGINS && end + utf8_width(origin.text) + 2 < row.width)
            pane_right(row, 0, row.width - 1, ROLE_FAINT, "%s", origin.text);
        if (pc == current) {
            pane_text(row, 0, 1, ROLE_CURRENT_LINE, GLYPH_POINTER);
            pane_add_style(row, STYLE_TINTED | STYLE_BOLD);
        }
        pane_set_target(row, (Target){TARGET_LINE, line_at(at, pc)});
    }
}

/* The kernel's line that is furthest from its ideal; 0 if none falls short. The better racer has
 * no such line, so both rest on the one that ran most, where they can be compared. */
static int resting_line(const ViewContext *at)
{
    enum { LINES_LOOKED_AT = 100 };
    Excerpt kernel = kernel_excerpt(at);
    int worst = 0;
    double most = 1;
    for (int line = kernel.first; line <= MINIMUM(kernel.last, kernel.first + LINES_LOOKED_AT);
         line++) {
        double excess =
            at->is_race && at->run
                ? (double)run_line_counters(at->run, at->program, kernel.source, line).instructions
                : line_note(at, kernel.source, line).excess;
        worst = excess > most ? line : worst;
        most = MAXIMUM(most, excess);
    }
    return worst;
}

/* The line to keep in sight. While a question is open, that is the one asked about. */
static int focus_line(const ViewContext *at, Span current)
{
    int chosen = at->scene->line                     ? at->scene->line
                 : at->scene->highlights.lines.count ? at->scene->highlights.lines.items[0]
                                                     : 0;
    /* A hall cannot scroll, so there the line under discussion stays in sight. */
    if (at->scene->audience.is_projected && at->scene->highlights.lines.count > 0)
        return at->scene->highlights.lines.items[0];
    bool has_begun = latest_issue(at, at->warp) || !at->script;
    if (current.source && (!chosen || (has_begun && !at->scene->hide_outcome)))
        return loading_line(at) ? loading_line(at) : current.line;
    Excerpt kernel = kernel_excerpt(at);
    chosen = chosen ? chosen : resting_line(at);
    return chosen ? chosen : (kernel.first + kernel.last + 1) / 2;
}

static int first_line(const ViewContext *at, Excerpt excerpt, int focus, int rows)
{
    Excerpt kernel = kernel_excerpt(at), kept = excerpt;
    /* The window stays within the kernel, and first gives up its closing brace and its head. */
    if (kernel.source == excerpt.source && focus >= kernel.first && focus <= kernel.last) {
        kept = kernel;
        while (kept.last - kept.first >= rows && kept.last > focus &&
               !line_has_words(kept.source, kept.last))
            kept.last--;
    }
    int first = kept.first +
                (int)viewport_around(focus - kept.first, rows, kept.last - kept.first + 1).home;
    /* An opening brace says nothing without the line above it. */
    if (first > kept.first && !line_has_words(kept.source, first))
        first += focus < first + rows - 1 && first + rows > kept.last ? -1 : focus > first;
    first -= MAXIMUM(0, rows - (kept.last - kept.first + 1)) / 2;
    return excerpt.first + first_visible_row(at->scene, first - excerpt.first + rows / 2, rows,
                                             excerpt.last - excerpt.first + 1);
}

static void draw_heading(const ViewContext *at, Pane pane, const Source *source,
                         const LineNote *warning)
{
    const char *name =
        at->script && at->launch ? at->launch->kernel->full_name : path_name(source->path);
    draw_title(at, pane, name, NULL);
    if (warning->excess > 0)
        pane_right(pane, 0, pane.width - 1, ROLE_WARNING, " %s ", warning->label.text);
}

static void draw(const Scene *scene, Pane pane)
{
    const ViewContext *at = context_of(scene);
    Excerpt excerpt = excerpt_of(at, at->launch);
    if (!excerpt.source) {
        draw_notice(draw_title(at, pane, tr(at->phrases, "Source"), NULL),
                    tr(at->phrases, "This run has no kernel."));
        return;
    }
    Span current = current_span(at);
    /* The warp may be in another file, or the host on a line outside the kernel. The excerpt
     * follows. */
    if (current.source && current.source != excerpt.source)
        excerpt = whole_source(current.source);
    if (current.source)
        excerpt = (Excerpt){.source = current.source,
                            .first = MINIMUM(excerpt.first, MAXIMUM(1, current.line)),
                            .last = MAXIMUM(excerpt.last, current.line)};
    Pane heading = take_top(&pane, 1);

    int focus = focus_line(at, current);
    if (scene->source.show_instructions && at->launch) {
        int width = CLAMP(pane.width * 9 / 20, 0, 64);
        pane.width -= width;
        draw_instructions(at,
                          (Pane){.canvas = pane.canvas,
                                 .top = pane.top,
                                 .left = pane.left + pane.width,
                                 .width = width,
                                 .height = pane.height},
                          focus);
    }
    /* On a wide screen, costs stay near enough to their lines for the eye to connect them. */
    pane.width = MINIMUM(pane.width, MAXIMUM(100, GUTTER + excerpt_width(excerpt) + 32));
    int first = first_line(at, excerpt, focus, pane.height);
    int rows = MINIMUM(pane.height, excerpt.last - first + 1);
    if (first > excerpt.first)
        pane_text(pane, 0, 0, ROLE_FAINT, GLYPH_UP);
    if (first + rows <= excerpt.last)
        pane_text(pane, rows - 1, 0, ROLE_FAINT, GLYPH_DOWN);
    LineNote crowded_out = {0};
    for (int row = 0; row < rows; row++)
        draw_line(at, pane_part(pane, row, 0, pane.width, 1), excerpt.source, first + row,
                  current.source && first + row == current.line, &crowded_out);
    draw_heading(at, heading, excerpt.source, &crowded_out);
}

static bool narrate(const Scene *scene, Text *sentence)
{
    const ViewContext *at = context_of(scene);
    const IssueRecord *issue = latest_issue(at, at->warp);
    if (!issue || issue->cycle != at->now || !instruction_at(at, issue->pc)->replaces_branch)
        return false;
    return say(sentence,
               tr(at->phrases,
                  "The optimiser took the branch out of line %d, so the warp does not split."),
               line_at(at, issue->pc));
}

const View source_view = {
    .name = "source",
    .title = PHRASE("Source"),
    .least_width = 30,
    .measure = measure,
    .draw = draw,
    .narrate = narrate,
    .next_change = next_issue,
};
