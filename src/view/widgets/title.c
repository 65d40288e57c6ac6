/* Draws the title rule, and repeats the headline in big digits for a projector. */
#include "view/widgets/title.h"

#include "base/short_string.h"
#include "base/utf8.h"
#include "view/canvas/big.h"

/* The rows from which a pane has room for a headline in big digits. */
enum { HEADED_ROWS = 12 };

Pane draw_title_with_fact(const ViewContext *at, Pane pane, const char *title, const char *fact)
{
    ShortString whole = at->is_race ? short_format("%s · %s", at->scene->race.label, title)
                                    : short_format("%s", title);
    pane_rule(pane, 0, whole.text, fact);
    return pane_part(pane, 1, MARGIN, pane.width - MARGIN - 1, pane.height - 1);
}

Pane draw_title(const ViewContext *at, Pane pane, const char *title, const char *headline)
{
    return draw_title_with_fact(at, pane, title, at->scene->hide_outcome ? NULL : headline);
}

void draw_remark(const ViewContext *at, Pane pane, const char *remark)
{
    if (*remark && !at->is_race && utf8_width(remark) < pane.width * 2 / 3)
        pane_right(pane, 0, pane.width - 1, ROLE_FAINT, " %s ", remark);
}

/* Numbers are drawn in big digits, and the words between them stand on the same baseline. Those
 * words get room on both sides, or "1 of 32" would read as 132 from the back row. */
static int draw_big_words(Pane pane, int column, int scale, const char *text)
{
    const char *start = text;
    for (size_t length; *text; text += length) {
        bool is_number = *text >= '0' && *text <= '9';
        length = is_number ? strspn(text, "0123456789.,%") : strcspn(text, "0123456789");
        length -= is_number && strchr(".,", text[length - 1]);
        ShortString part = short_format("%.*s", (int)length, text);
        int gap =
            text > start && text[length] ? MAXIMUM(0, 7 * scale - utf8_width(part.text)) / 2 : 0;
        column = is_number ? pane_big(pane, 0, column, scale, ROLE_FIGURE, part.text)
                           : pane_text(pane, big_height(scale) - 1, column + gap, ROLE_STRONG,
                                       part.text) +
                                 gap;
    }
    return column;
}

Pane draw_headed_with_fact(const ViewContext *at, Pane pane, const char *title, const char *fact)
{
    Pane body = draw_title_with_fact(at, pane, title, fact);
    if (!at->scene->audience.is_projected || pane.height < HEADED_ROWS)
        return body;
    int scale = pane.height >= 2 * HEADED_ROWS && pane.width > WIDE_PANE ? 2 : 1;
    Pane top = take_top(&body, big_height(scale) + (pane.height > HEADED_ROWS + 2));
    int width = fact ? draw_big_words((Pane){0}, 0, scale, fact) : 0;
    /* Above a question, any large number would be taken for its answer. */
    if (fact && width <= top.width && !at->scene->hide_outcome)
        draw_big_words(top, (top.width - width) / 2, scale, fact);
    return body;
}

Pane draw_headed(const ViewContext *at, Pane pane, const char *title, const char *headline)
{
    return draw_headed_with_fact(at, pane, title, at->scene->hide_outcome ? NULL : headline);
}

Heights headed_heights(const Scene *scene, int least, int good, int most)
{
    if (scene->audience.is_projected) {
        int scale = most + 4 < 2 * HEADED_ROWS ? 1 : 2;
        most = MAXIMUM(most + big_height(scale) + 1, HEADED_ROWS);
    }
    return (Heights){.least = least, .good = good, .most = most};
}
