/* The constant cache hands one address a pass to every lane that wants it: a row for each pass. */
#include "view/narrate/labels.h"
#include "view/narrate/sentence.h"
#include "view/pictures/pictures.h"
#include "view/query/access.h"
#include "view/query/elements.h"
#include "view/query/warps.h"
#include "view/widgets/lane_mask.h"
#include "view/widgets/legend.h"
#include "view/widgets/shapes.h"
#include "view/widgets/title.h"
#include "view/widgets/viewport.h"

enum { PASS_COLUMNS = 9, ELEMENT_COLUMNS = 22 };

static void draw_pass(const ViewContext *at, Pane pane, const AccessRecord *access, int pass,
                      int pitch)
{
    LaneMask lanes = lanes_of_pass(at, access, pass);
    Mark mark = pass_mark(current_pass(at, access), pass);
    pane_format(pane, 0, 0, mark.style & STYLE_ROLE, tr(at->phrases, "pass %d"), pass + 1);
    if (lanes) {
        int lane = __builtin_ctzll(lanes);
        ShortString value = lane_value_text(at, access, lane, 8);
        pane_clipped(pane, 0, PASS_COLUMNS, ELEMENT_COLUMNS - 1, lane_style(at, lanes, ROLE_TEXT),
                     short_format("%s = %s", element_text(at, access, lane).text, value.text).text);
    }
    draw_lane_mask(at, pane_part(pane, 0, PASS_COLUMNS + ELEMENT_COLUMNS, pane.width, pane.height),
                   pitch, lanes, mark, 0, every_lane(at));
}

static void draw(const Scene *scene, Pane pane)
{
    const ViewContext *at = context_of(scene);
    const AccessRecord *access = shown_access(at, FAMILY_CONSTANT);
    Pane body = access ? draw_headed(at, pane, access_title(at, access).text,
                                     passes_text(at, access->passes, access->ideal_passes).text)
                       : draw_headed(at, pane, tr(at->phrases, "Constant memory"), NULL);
    draw_footer(at, &body, 5, {MARK_WAITING, PHRASE("lane waits")},
                {MARK_ACTIVE, PHRASE("served now")}, {MARK_DONE, PHRASE("done")},
                {MARK_IDLE, PHRASE("wants another address")});
    int left = PASS_COLUMNS + ELEMENT_COLUMNS, pitch = lane_pitch(at, body.width - left);
    Pane ruler = take_top(&body, body.height > 2);
    pane_right(ruler, 0, left - 1, ROLE_FAINT, "%s", tr(at->phrases, "lane"));
    draw_lane_ruler(at, pane_part(ruler, 0, left, ruler.width, 1), pitch);
    if (!access) {
        draw_notice(body, tr(at->phrases, "A pass hands one address to every lane that wants it."));
        return;
    }
    int height = CLAMP(body.height / access->passes, 1, 3), rows = body.height / height;
    /* Once all passes are served, the window goes back to the first. */
    int first =
        first_visible_row(scene, current_pass(at, access) % access->passes, rows, access->passes);
    for (int pass = first; pass < MINIMUM(access->passes, first + rows); pass++)
        draw_pass(at,
                  pane_part(body, (pass - first) * height, 0, body.width, MAXIMUM(1, height - 1)),
                  access, pass, pitch);
}

static Heights measure(const Scene *scene, int width)
{
    (void)width;
    /* A height that followed the passes would give their number away. */
    int passes =
        scene->hide_outcome ? 8 : MAXIMUM(4, costliest_access(context_of(scene), FAMILY_CONSTANT));
    return headed_heights(scene, 4, scene->race.label ? RACER_ROWS : 3 + MINIMUM(passes, 6),
                          4 + passes * (passes > 8 ? 1 : 2));
}

static bool narrate(const Scene *scene, Text *sentence)
{
    const ViewContext *at = context_of(scene);
    const AccessRecord *access = shown_access(at, FAMILY_CONSTANT);
    int pass = access ? current_pass(at, access) : NONE;
    LaneMask lanes = pass == NONE ? 0 : lanes_of_pass(at, access, pass);
    return lanes && say(sentence, tr(at->phrases, "Pass %d of %d hands `%s` to %s."), pass + 1,
                        access->passes, element_text(at, access, __builtin_ctzll(lanes)).text,
                        lane_text(at, lanes).text);
}

const View constant_view = {
    .name = "constant",
    .title = PHRASE("Constant memory"),
    .least_width = 50,
    .measure = measure,
    .draw = draw,
    .narrate = narrate,
    .next_change = next_access_change,
};
