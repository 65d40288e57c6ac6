/* The player owns the modes, and passes keys and time to the one that is on the screen. */
#include "player/player.h"

#include "platform/file.h"
#include "player/input.h"
#include "player/modes/lesson/beats.h"
#include "player/modes/lesson/finish.h"
#include "player/modes/lesson/lesson_mode.h"
#include "player/modes/lesson/steps.h"
#include "player/modes/lesson/story_box.h"
#include "player/modes/map/map_mode.h"
#include "player/modes/notes/cue.h"
#include "player/modes/notes/notes_mode.h"
#include "player/modes/program/program_mode.h"
#include "player/modes/program/session.h"
#include "player/timeline/seek.h"

/* More keys than this during long work are a key held down, and not meant one by one. */
enum { MOST_TYPED_AHEAD = 32 };

struct Player {
    Shell shell;
    Mode modes[MODE_COUNT];
    FrameCache screen;
    ARRAY(Input) typed_ahead;
    Text cue; /* As it was last written, in a talk. */

    /* The modes' states. */
    Syllabus syllabus;
    CourseMap map;
    LessonSession lesson;
    ProgramSession program;
    SpeakerNotes notes;
};

Player *player_new(const PlayerOptions *options)
{
    Player *player = allocate(sizeof *player);
    Shell *shell = &player->shell;
    Syllabus *syllabus = &player->syllabus;
    LessonSession *lesson = &player->lesson;
    ProgramSession *program = &player->program;
    *shell = (Shell){.options = *options, .phrases = options->phrases};
    *syllabus = (Syllabus){.options = &shell->options};
    *lesson = (LessonSession){
        .shell = shell, .syllabus = syllabus, .viewer = viewer_new(shell, PACE_STORY)};
    *program = (ProgramSession){.shell = shell, .viewer = viewer_new(shell, PACE_FOLLOW)};
    player->map = (CourseMap){.shell = shell, .syllabus = syllabus, .lesson = lesson};

    Mode *modes = player->modes;
    modes[MODE_MAP] = (Mode){.ops = &map_mode, .state = &player->map};
    modes[MODE_LESSON] = (Mode){.ops = &lesson_mode, .state = lesson, .viewer = &lesson->viewer};
    modes[MODE_FINISH] = (Mode){.ops = &finish_mode, .state = lesson};
    modes[MODE_PROGRAM] =
        (Mode){.ops = &program_mode, .state = program, .viewer = &program->viewer};
    modes[MODE_NOTES] = (Mode){.ops = &notes_mode, .state = &player->notes};
    player_resize(player, LEAST_WIDTH, LEAST_HEIGHT);
    return player;
}

void player_free(Player *player)
{
    lesson_close(&player->lesson);
    viewer_free(&player->lesson.viewer);
    program_close(&player->program);
    viewer_free(&player->program.viewer);
    notes_close(&player->notes);
    course_free(player->syllabus.course);
    cue_withdraw(&player->shell.options, &player->cue);
    array_free(&player->typed_ahead);
    frame_free(&player->screen.frame);
    shell_free(&player->shell);
    free(player);
}

/* Any operation may hand over to another mode, so this is asked anew after each. */
static Mode current_mode(const Player *player)
{
    return player->modes[player->shell.mode];
}

/* A problem waits until no other notice is up. */
static void tell_progress_problem(Shell *shell)
{
    static const char *const notices[] = {
        [PROGRESS_WAS_SET_ASIDE] =
            PHRASE("Your progress could not be read whole. It is kept as %s."),
        [PROGRESS_IS_NEWER] = PHRASE("Progress is not saved, since a newer warpstep wrote %s."),
        [PROGRESS_CANNOT_BE_SAVED] = PHRASE("Progress cannot be saved in %s."),
    };
    if (!shell->options.progress || shell->notice.length > 0)
        return;
    ProgressProblem problem = progress_take_problem(shell->options.progress);
    if (problem.kind != PROGRESS_IS_FINE)
        notify(shell, tr(shell->phrases, notices[problem.kind]),
               problem.kind == PROGRESS_WAS_SET_ASIDE ? path_name(problem.path) : problem.path);
}

/* Follows everything that may have changed the state. */
static void catch_up(Player *player)
{
    Mode mode = current_mode(player);
    if (mode.ops->catch_up)
        mode.ops->catch_up(mode.state);
    if (!mode_has_own_work(mode)) {
        cue_publish(&player->lesson, &player->cue);
        tell_progress_problem(&player->shell);
    }
    player->screen.is_current = false;
}

static bool enter_if(bool is_open, Player *player, ModeKind mode)
{
    if (is_open) {
        player->shell.mode = mode;
        catch_up(player);
    }
    return is_open;
}

bool player_open_course(Player *player, const char *folder, Diagnostics *diagnostics)
{
    return enter_if(syllabus_open(&player->syllabus, folder, diagnostics), player, MODE_MAP);
}

bool player_open_lesson(Player *player, const char *name, int step, Diagnostics *diagnostics)
{
    player->screen.is_current = false;
    return lesson_open(&player->lesson, name, step, diagnostics);
}

bool player_open_program(Player *player, const ProgramBuilder *builder, Diagnostics *diagnostics)
{
    return enter_if(program_open(&player->program, builder, diagnostics), player, MODE_PROGRAM);
}

void player_open_notes(Player *player)
{
    notes_open(&player->notes, &player->shell.options);
    player->shell.mode = MODE_NOTES;
}

void player_resize(Player *player, int width, int height)
{
    player->shell.width = MAXIMUM(width, 1);
    player->shell.height = MAXIMUM(height, 1);
    frame_resize(&player->screen.frame, player->shell.width, player->shell.height);
    player->screen.is_current = false;
}

static bool is_behind(const Player *player)
{
    return mode_is_busy(current_mode(player)) || player->typed_ahead.count > 0;
}

static bool is_playing(const Player *player)
{
    const Viewer *viewer = current_mode(player).viewer;
    return viewer && viewer->timeline.playback.is_playing;
}

bool player_is_moving(const Player *player)
{
    return is_behind(player) || is_playing(player);
}

/* Keys wait their turn, except those that end the work. */
static void type_ahead(Player *player, Input input)
{
    Mode mode = current_mode(player);
    if (input.key == 'q' && !input.is_pasted && player->shell.overlay.kind == OVERLAY_NONE) {
        player->shell.has_quit = true;
    } else if (input.key == INPUT_ESCAPE && mode_is_busy(mode)) {
        player->typed_ahead.count = 0;
        if (mode_has_own_work(mode))
            mode.ops->cancel(mode.state);
        else
            seek_cancel(&mode.viewer->timeline);
    } else if (player->typed_ahead.count < MOST_TYPED_AHEAD) {
        array_push(&player->typed_ahead, input);
    }
}

void player_input(Player *player, Input input)
{
    if (is_behind(player))
        type_ahead(player, input);
    else
        input_dispatch(&player->shell, current_mode(player), &player->screen, input);
    catch_up(player);
}

bool player_tick(Player *player, int elapsed_ms)
{
    Mode mode = current_mode(player);
    bool has_changed = player_is_moving(player);
    /* Each waiting key gets a tick of its own, so that an editor can open before the next. */
    if (player->typed_ahead.count > 0 && !mode_is_busy(mode)) {
        Input input = player->typed_ahead.items[0];
        array_remove(&player->typed_ahead, 0);
        input_dispatch(&player->shell, mode, &player->screen, input);
    } else if (mode.ops->tick) {
        has_changed |= mode.ops->tick(mode.state, elapsed_ms);
    }
    if (!has_changed && mode.ops->idle) /* Else a frame is waiting to be shown. */
        has_changed = mode.ops->idle(mode.state);
    if (has_changed)
        catch_up(player);
    return has_changed;
}

int player_wait_ms(const Player *player)
{
    Mode mode = current_mode(player);
    if (is_behind(player))
        return 0;
    if (is_playing(player))
        return playback_wait_ms(&mode.viewer->timeline.playback);
    return mode.ops->wait_ms ? mode.ops->wait_ms(mode.state) : NONE;
}

const Canvas *player_frame(Player *player)
{
    return screen_frame(&player->screen, current_mode(player), &player->shell)->canvas;
}

PlacedViews player_views(Player *player)
{
    Mode mode = current_mode(player);
    const Frame *frame = screen_frame(&player->screen, mode, &player->shell);
    PlacedViews views = {0};
    for (int i = 0; mode.viewer && i < frame->hits.placements.count; i++)
        for (int track = 0; track < MAX_RACERS; track++) {
            PlacedView placed = {.view = mode.viewer->panes.items[i].view,
                                 .pane = frame->hits.placements.items[i].panes[track]};
            if (placed.view && placed.pane.height > 0)
                array_push(&views, placed);
        }
    return views;
}

bool player_has_quit(const Player *player)
{
    return player->shell.has_quit;
}

const char *player_file_to_edit(const Player *player)
{
    return player->shell.file_to_edit;
}

void player_edited(Player *player, const char *problem)
{
    Shell *shell = &player->shell;
    Mode mode = current_mode(player);
    request_editor(shell, NULL);
    if (mode.ops->edited)
        mode.ops->edited(mode.state);
    catch_up(player);
    if (problem)
        notify(shell, "%s", tr(shell->phrases, problem));
}

PlayerPosition player_position(const Player *player)
{
    const LessonSession *session = &player->lesson;
    const Viewer *viewer = current_mode(player).viewer;
    return (PlayerPosition){
        .lesson = player->shell.mode == MODE_LESSON ? session->lesson : NULL,
        .stage = session->stage,
        .step = session->step,
        .beat = session->beat,
        .last_beat = beat_last(session),
        .knob = session->knob,
        .is_finished = player->shell.mode == MODE_FINISH,
        .length = viewer ? viewer->timeline.playback.length : 0,
    };
}

void player_finish_work(Player *player)
{
    while (is_behind(player))
        player_tick(player, 0);
}

void player_go_to_step(Player *player, int step)
{
    assert(player->lesson.lesson);
    step_open(&player->lesson, step, AT_BEGINNING);
    catch_up(player);
}

void player_seek(Player *player, Cycle time)
{
    Mode mode = current_mode(player);
    assert(mode.viewer && !mode_has_own_work(mode));
    timeline_go_to(&mode.viewer->timeline, time);
    catch_up(player);
}

const char *stage_overflow(const Stage *stage)
{
    return story_overflow(stage);
}
