/* Puts a step's frame together. Whatever a lesson asks of the pictures is decided here, and reaches
 * them as plain options. */
#include "player/modes/lesson/page.h"

#include "player/draw/now.h"
#include "player/draw/panels.h"
#include "player/draw/time_bar.h"
#include "player/modes/lesson/beats.h"
#include "player/modes/lesson/story_box.h"
#include "player/modes/lesson/story_column.h"
#include "player/modes/lesson/title.h"

/* A pause's highlights hold for as long as its text does. */
static Highlights current_highlights(const LessonSession *session)
{
    const Stage *stage = session->stage;
    if (session->beat >= 1 && session->beat <= stage->pauses.count) {
        const Highlights *own = &stage->pauses.items[session->beat - 1].highlights;
        if (own->lanes || own->banks || own->lines.count > 0)
            return *own;
    }
    return stage->highlights;
}

/* A pause's label is about its own cycle. No label is shown over a question, which it might
 * answer. */
static const Callout *current_callout(const LessonSession *session)
{
    const Stage *stage = session->stage;
    if (session_is_asking(session))
        return NULL;
    if (session->beat >= 1 && session->beat <= stage->pauses.count &&
        session->viewer.timeline.playback.time == beat_time(session, session->beat)) {
        const Callout *own = &stage->pauses.items[session->beat - 1].callout;
        if (own->label)
            return own;
    }
    return stage->callout.label ? &stage->callout : NULL;
}

/* A challenge is read first and watched afterwards. Where room is short, it opens with its goals
 * and its code in full. Once time moves, the goals fold to make way for the pictures. */
static void add_challenge_rules(const LessonSession *session, Pictures *pictures)
{
    const Phrases *phrases = session->shell->phrases;
    const Playback *playback = &session->viewer.timeline.playback;
    Cycle briefing = session->viewer.panes.has_chosen_main ? NEVER : session->briefing;
    Cycle opening = briefing == NEVER ? playback->length : briefing;
    pictures->rules.may_fold = playback->is_playing || playback->time != opening;
    if (!playback->is_playing && playback->time == briefing)
        pictures->rules.favourite = &source_view;
    pictures->context.answer_place = session->options.use_solution
                                         ? tr(phrases, "the solution; H goes back")
                                     : session->copy ? session->copy
                                                     : tr(phrases, "e opens your own copy");
}

static Pictures pictures_of_step(const LessonSession *session, const Frame *frame)
{
    Pictures pictures = pictures_of(&session->viewer, frame);
    if (!session->stage)
        return pictures;
    pictures.context.stage = session->stage;
    pictures.callout = current_callout(session);
    pictures.context.is_veiled = session->stage->is_revealed_later && session_is_asking(session);
    pictures.rules.is_calm = !session->shell->options.presenting;
    /* A step that shows no view asks about its figure, and the code might be the answer. */
    bool has_views = session->stage->views.count > 0 || session->stage->difference;
    pictures.rules.puts_code_first = session_is_asking(session) && has_views;
    pictures.rules.has_no_fillers = session_is_asking(session) && !has_views;
    /* A beginner is to read from top to bottom. */
    pictures.rules.is_one_column |= session_is_introductory(session);
    for (int track = 0; track < pictures.context.track_count; track++) {
        Scene *scene = &pictures.context.scenes[track];
        uint64_t clicked_banks = scene->highlights.banks;
        scene->highlights = current_highlights(session);
        scene->highlights.banks |= clicked_banks;
        scene->hide_outcome = session_is_asking(session);
        scene->audience.is_introductory = session_is_introductory(session);
        scene->source.show_whole = session_challenge(session) != NULL;
    }
    if (session_challenge(session))
        add_challenge_rules(session, &pictures);
    return pictures;
}

/* While a question is open, the length and the marks might answer it. A lesson's pauses say where
 * to look, so the events are not marked too. */
static void draw_time_bar(const LessonSession *session, Frame *frame, Pane row)
{
    bool is_asking = session_is_asking(session);
    TimeBar marks = {.hides_length = is_asking, .hides_events = true};
    for (int beat = 1; !is_asking && beat <= session->stage->pauses.count; beat++)
        array_push(&marks.pauses, beat_time(session, beat));
    time_bar_draw(frame, &session->viewer, &marks, row);
    array_free(&marks.pauses);
}

/* Under a question it only says that a guess is awaited, which a hall hears from the speaker. */
static void draw_now(const LessonSession *session, const Pictures *pictures, Pane pane)
{
    if (!session->shell->options.presenting || !session_is_asking(session))
        now_draw(pictures, pane);
}

static void draw_run(const LessonSession *session, Frame *frame, const Pictures *pictures,
                     Pane body)
{
    Pane story = take_story(pictures, &body, story_height(session, frame, body.width));
    Pane now = pictures_draw(frame, pictures, body);
    /* Each racer has a sentence, so the second borrows a row that the story leaves empty. */
    if (pictures->context.track_count > 1 && now.height == 1 && story.height > 0 &&
        story_can_spare_row(session, frame, story))
        now.height += take_top(&story, 1).height;
    draw_now(session, pictures, now);
    story_draw(session, frame, story);
}

static int draw_hints(const LessonSession *session, const Challenge *challenge, PanelRoom room)
{
    const Phrases *phrases = session->shell->phrases;
    int shown = MINIMUM(session->hints_shown, challenge->hints.count);
    Text prose = {0};
    for (int i = 0; i < shown; i++)
        text_format(&prose, "%s**%d.** %s", i > 0 ? "\n" : "", i + 1, challenge->hints.items[i]);
    const char *remark =
        shown < challenge->hints.count ? PHRASE("h gives another") : PHRASE("H shows the solution");
    int rows =
        panel_draw_prose(room, tr(phrases, "Hints"), tr(phrases, remark), text_string(&prose));
    text_free(&prose);
    return rows;
}

/* Returns the rows that it has taken from `room.aside`. */
static int draw_panel(const LessonSession *session, const Pictures *pictures, PanelRoom room)
{
    panel_draw_error(session->shell, room, session->stage != NULL);
    if (session->shell->panel == PANEL_HINTS && session_challenge(session))
        return draw_hints(session, session_challenge(session), room);
    return panel_draw_answer(pictures, room);
}

static void draw_beside_story(const LessonSession *session, Frame *frame, Pictures *pictures,
                              Pane column, Pane area)
{
    /* Without the story under them, the pictures can afford air on a lower screen. */
    enum { LEAST_ROWS_FOR_AIR = 26 };
    int air = area.height >= LEAST_ROWS_FOR_AIR;
    pictures->rules.padding = air;
    take_top(&area, air);
    take_bottom(&area, air);
    int gap = area.width > LEAST_WIDTH;
    area = pane_part(area, 0, gap, area.width, area.height);
    take_top(&column, 1);
    take_bottom(&column, air);
    column = story_column_draw_rule(column);
    draw_now(session, pictures, pictures_draw(frame, pictures, area));
    int rows = draw_panel(session, pictures, (PanelRoom){.area = area, .aside = column});
    take_bottom(&column, rows > 0 ? rows + 1 : 0);
    story_column_draw(session, frame, column);
}

void lesson_page_draw(const void *state, Frame *frame, Pane body)
{
    const LessonSession *session = state;
    Pictures pictures = pictures_of_step(session, frame);
    title_draw(session, frame, take_top(&body, 1));
    if (pictures.context.track_count > 0) {
        draw_time_bar(session, frame, take_bottom(&body, 1));
        Pane column = story_column_take(session, &body);
        if (column.width > 0) {
            draw_beside_story(session, frame, &pictures, column, body);
            return;
        }
        draw_run(session, frame, &pictures, body);
    } else {
        Pane column = slide_column(&pictures, body);
        story_draw(
            session, frame,
            slide_draw(frame, &pictures, column, story_height(session, frame, column.width)));
    }
    draw_panel(session, &pictures,
               (PanelRoom){.area = body, .least_rows = story_height(session, frame, body.width)});
}
