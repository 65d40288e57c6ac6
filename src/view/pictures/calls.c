/* What the host does, as the CUDA that would do it, with the call that it is in. */
#include "view/narrate/narrate.h"
#include "view/pictures/pictures.h"
#include "view/query/changes.h"
#include "view/widgets/call.h"
#include "view/widgets/shapes.h"
#include "view/widgets/title.h"
#include "view/widgets/viewport.h"

enum { GOOD_LINES = 3, MOST_LINES = 16 };

/* The commands matter more than the allocations before them. */
static Viewport viewport_of(const ViewContext *at, int visible)
{
    int count = call_line_count(at), current = current_call_line(at);
    int last_home = MAXIMUM(0, count - visible);
    int first_home = MINIMUM(at->script->buffers.count, last_home);
    Viewport viewport = viewport_around(current == NONE ? count - 1 : current, visible, count);
    viewport.home = at->scene->hide_outcome ? first_home : MAXIMUM(viewport.home, first_home);
    return viewport;
}

static void draw(const Scene *scene, Pane pane)
{
    const ViewContext *at = context_of(scene);
    const char *title = tr(at->phrases, "Host calls");
    int count = call_line_count(at), visible = MINIMUM(count, pane.height - 1);
    if (!at->script) {
        draw_notice(draw_title(at, pane, title, NULL),
                    tr(at->phrases, "This program's calls are in its source."));
        return;
    }
    int first = (int)viewport_scrolled(scene, viewport_of(at, visible));
    ShortString range =
        visible == 1
            ? short_format(tr(at->phrases, "line %d of %d"), first + 1, count)
            : short_format(tr(at->phrases, "lines %d-%d of %d"), first + 1, first + visible, count);
    Pane body = draw_title_with_fact(at, pane, title, visible < count ? range.text : NULL);
    for (int line = first; line < first + visible; line++)
        draw_call_line(at, take_top(&body, 1), line);
}

static Heights measure(const Scene *scene, int width)
{
    (void)width;
    int lines = MAXIMUM(1, call_line_count(context_of(scene)));
    return (Heights){
        .least = 2, .good = 1 + MINIMUM(lines, GOOD_LINES), .most = 1 + MINIMUM(lines, MOST_LINES)};
}

const View calls_view = {
    .name = "calls",
    .title = PHRASE("Host calls"),
    .least_width = 36,
    .measure = measure,
    .draw = draw,
    .narrate = narrate_timeline,
    .next_change = next_timeline_step,
    .steps_by_event = true,
};
