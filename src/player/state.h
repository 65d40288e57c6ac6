/* The player's state, and what its parts offer each other. Keys and time change it through the
 * files below; those in draw/ turn it into a frame. */
#pragma once

#include "lesson/course.h"
#include "platform/watch.h"
#include "player/draw/layout.h"
#include "player/playback.h"
#include "player/player.h"
#include "system/history/events.h"

typedef enum { SCREEN_MAP, SCREEN_STEP, SCREEN_FINISH, SCREEN_PROGRAM, SCREEN_NOTES } Screen;

/* The stretch of a run that is shown. A race has two, whose `first` cycles coincide. The
 * playback's time counts the first track's cycles; the other's clock may run at another rate. */
typedef struct Track {
    History *history;
    char *label;
    Cycle first, last;
    int64_t own_mhz, playback_mhz;
    LastValues *last_values; /* Of the latest warp that was shown after its end. */
} Track;

/* A picture on the screen: a view, or else the stage's figure, drawing or goals. */
typedef struct Slot {
    const View *view;
    const Figure *figure;
    const Canvas *drawing;
    bool is_goals;
    bool is_folded; /* Goals that make way for the pictures: a row for each that is not met. */
    Rank rank;
    int scroll;
    Pane drawn[MAX_RACERS]; /* Where the last frame had it; of height 0 if nowhere. */
} Slot;

/* A warp is kept by name, since seeking may renumber the trace's warps. */
typedef struct Selection {
    enum { WARP_ANY, WARP_FOUND, WARP_CHOSEN } warp_kind; /* Going on forgets a found one. */
    int launch, warp_index;
    uint64_t block;
    int sm, lane, line, activity;
    uint64_t banks;
} Selection;

/* Looking for an event, which takes several seeks where the trace is shorter than the run. */
typedef struct Search {
    int direction; /* 0 where there is no search. */
    EventKind kind;
    int line;
    bool for_breakpoint;
    Cycle origin, from; /* Times: where to return if there is none, and where to look next. */
} Search;

typedef struct Guess {
    enum { GUESS_OPEN, GUESS_SKIPPED, GUESS_RIGHT, GUESS_WRONG } state;
    Text typed; /* A number, or a choice's number from 1. */
} Guess;

/* A step is told in beats: 0 is its opening text, then come its pauses, and then its end. */
typedef struct Reading {
    Lesson *lesson;
    char *name; /* As it was opened. */
    int step, beat, knob, hints_shown;
    /* An unsolved challenge opens at this time, and shows its code before all else for as long as
     * it stands there. Else NEVER. */
    Cycle briefing;
    StageOptions options;
    Stage *stage;     /* NULL if the step has an error. */
    bool is_unstaged; /* The next tick opens `step`. */
    Guess *guesses;   /* For each step. */
    char *copy;       /* The path of the student's copy of the code, while that is in use. */
} Reading;

typedef enum { LEVEL_TIMELINE, LEVEL_LAUNCH, LEVEL_SM, LEVEL_WARP, LEVEL_LANE } Level;

/* A place in a program that deserves a look. */
typedef struct Trouble {
    const char *title, *explanation;
    int activity; /* NONE on the host. */
    int line, sm;
    EventKind kind;
    Cycle cycle;      /* NEVER where the line's first event of that kind is meant. */
    const char *view; /* The one that shows it best. */
    Dim3 block, thread;
} Trouble;

/* The sanitizer's run of a program that is shown without it. */
typedef struct Check {
    int slices_left; /* 0 once it is over. */
    Build build;
    System *system;   /* NULL until its first slice, and after its last. */
    const char *kind; /* Of the first bug that it found, or NULL. */
} Check;

typedef struct Tour {
    Builder builder;
    BuildOptions options;
    Build build;
    History *history;
    bool is_exploring;
    Level level;
    Cycle resume; /* The time to return to after a reload. */
    ARRAY(int) breakpoints;
    Arena arena;
    ARRAY(Trouble) troubles;
    const Trouble *visited; /* The one that is being explained, or NULL. */
    Check check;
} Tour;

typedef enum {
    OVERLAY_NONE,
    OVERLAY_HELP,
    OVERLAY_MENU,
    OVERLAY_GLOSSARY,
    OVERLAY_TIME,
    OVERLAY_BREAKPOINT,
    OVERLAY_INSPECT,
} OverlayKind;

typedef struct MenuItem {
    const char *label, *detail;
    bool is_marked;
    Action action;
} MenuItem;

/* Takes all keys while it is open. */
typedef struct Overlay {
    OverlayKind kind;
    Arena arena;
    const char *title;
    ARRAY(MenuItem) items;
    int cursor; /* The selected item, or the first row in sight. */
    Text typed;
} Overlay;

/* Stands in for the prose, and follows along while time moves. */
typedef enum { PANEL_NONE, PANEL_WHY, PANEL_VARIABLE, PANEL_HINTS, PANEL_ERROR } Panel;

/* Of a talk: what the presenter last wrote for the speaker, or what the speaker's screen read. */
typedef struct Notes {
    Text cue;
    int64_t elapsed_ms;
} Notes;

struct Player {
    PlayerOptions options;
    const Phrases *phrases;
    Screen screen;

    Course *course;
    bool has_own_course; /* Not the bundled one: its files may be being written. */
    int map_cursor, map_rows;
    Reading reading;
    Tour tour;
    Notes notes;

    Track tracks[MAX_RACERS];
    int track_count;
    Playback playback;
    bool is_seeking; /* The histories do not stand at the playback's time yet. */
    Search search;

    Selection selection;
    ARRAY(Slot) slots;
    int focus; /* A slot, or NONE. */
    bool is_zoomed, show_instructions, is_blank;

    Overlay overlay;
    Panel panel;
    Text expression, error;
    Text notice; /* In place of the key bar, until the next key. */

    ARRAY(Input) typed_ahead; /* During long work. */
    Waiter waiter;
    Watch watch;
    const char *file_to_edit;
    bool has_quit;

    Canvas *canvas;
    ARRAY(Action) buttons; /* What the frame's TARGET_PLAYER cells do. */
};

/* player.c */
void notify(Player *player, const char *format, ...) PRINTF_LIKE(2);
/* Shows the messages in the error panel, and frees them. */
void show_error(Player *player, Diagnostics *diagnostics);
void clear_error(Player *player);
int player_places(const Player *player);
bool player_is_busy(const Player *player);

/* input.c: keys and clicks to actions */
void perform(Player *player, Action action);
void input_while_busy(Player *player, Input input);
/* Takes one key that was typed during long work, if that work is over. */
void take_typed_ahead(Player *player);

/* map.c: the course */
bool map_perform(Player *player, Action action);
void map_show(Player *player);
void map_load_course(Player *player);
/* An index into the course's lessons, or NONE. */
int map_entry_named(const Course *course, const char *id);
LessonProgress map_progress_in(const Player *player, const CourseEntry *entry);
/* The lesson that follows the open one in its course, or NULL. */
const CourseEntry *map_next_lesson(const Player *player);
void map_open_entry(Player *player, const CourseEntry *entry);

/* lessons.c: a lesson and its steps */
void lesson_close(Player *player);
void lesson_reload(Player *player);
void lesson_open_step(Player *player, int step);
/* The step after the last is the finish. */
void lesson_go_to_step(Player *player, int step);
/* Returns false for an action that is not a lesson's own. */
bool lesson_perform(Player *player, Action action);
void lesson_note_progress(Player *player, bool is_finished);
const Step *lesson_step(const Player *player);
/* NULL in any other kind of step. */
const Challenge *lesson_challenge(const Player *player);

/* staging.c and waiting.c: a step's runs */
void staging_drop(Player *player);
/* Runs the step again with other options, and stays at its beat. An error keeps what was there. */
bool staging_redo(Player *player, StageOptions options);
/* Takes over a stage of a lesson that was loaded again, and so may show other views. */
void staging_replace(Player *player, Stage *stage);
Stage *stage_with_progress(Player *player, Lesson *lesson, int step, StageOptions options,
                           Diagnostics *diagnostics);

/* beats.c: the parts of a step */
int beat_last(const Player *player);
Cycle beat_time(const Player *player, int beat);
void beat_follow_time(Player *player);
void beat_go_to(Player *player, int beat);
void beat_go_on(Player *player);
void beat_go_back(Player *player);
/* Opens a step at its end, unless it has a question to ask first. */
void beat_open_last(Player *player, int step);

/* guesses.c: predictions */
Guess *lesson_guess(const Player *player);
bool lesson_is_asking(const Player *player);
/* These two return false for what has nothing to do with the open question. */
bool guess_type(Player *player, Input input);
bool guess_perform(Player *player, Action action);
/* Judges what was typed; false if it cannot be read, and the question stays open. */
bool guess_close(Player *player);

/* knobs.c */
/* The next knob that can be turned, going round; NONE if there is none. */
int knob_after(const Step *step, int after);
void knob_set(Player *player, int knob, int value);
void knob_turn(Player *player, int direction);

/* editing.c: copies of the code, and challenges */
void editing_open(Player *player);
void editing_undo(Player *player);
/* Forgets the copy, and watches the lesson's own file alone. */
void editing_stop(Player *player);
void editing_watch_files(Player *player);
void editing_start_challenge(Player *player);
void editing_hint(Player *player);
void editing_toggle_solution(Player *player);

/* program.c: a .cu file, from its timeline down to a lane */
void program_close(Player *player);
void program_reload(Player *player);
bool program_perform(Player *player, Action action);
/* Runs a slice of the program. With `stop`, what has run by then is all that is shown. */
void program_explore(Player *player, bool stop);
/* Keeps the cycle where it can. Below the timeline, the selected activity must be a launch. */
void program_set_level(Player *player, Level level);
void program_toggle_breakpoint(Player *player, int line);
/* The launch that runs in `cycle`, or NONE. */
int program_launch_at(const Player *player, Cycle cycle);
const Activity *program_activity(const Player *player);

/* trouble.c: a program's bugs and slow lines */
void trouble_collect(Player *player);
void trouble_list(Player *player);
void trouble_visit(Player *player, int index);

/* check.c: the sanitizer, in idle moments */
void check_start(Player *player);
void check_stop(Player *player);
bool check_is_due(const Player *player);
/* Does a slice. Returns whether it found a bug. */
bool check_on(Player *player);

/* notes.c: the speaker's screen */
void notes_publish(Player *player);
bool notes_tick(Player *player, int elapsed_ms);
void notes_draw(Player *player, Pane screen);
void notes_close(Player *player);

/* travel.c: moving in time */
void travel_clear_tracks(Player *player);
void travel_add_track(Player *player, History *history, const char *label, Cycle first, Cycle last);
void travel_to(Player *player, Cycle time);
void travel_play(Player *player, Cycle stop);
bool travel_perform(Player *player, Action action);
void travel_tick(Player *player, int elapsed_ms);
/* One slice of seeking and searching. */
void travel_work(Player *player);
void travel_cancel(Player *player);
/* Whether the picture's time scale is too coarse for single cycles. */
bool travel_by_event(const Player *player);

/* search.c: finding events */
void search_start(Player *player, Search search);
/* Looks through what the trace holds now. Either the search ends, or it moves the time on. */
void search_on(Player *player);
const IssueRecord *search_breakpoint(const Player *player, Cycle cycle, int direction);
/* Whether going in `direction` comes to `time` before `other`; either may be NEVER. */
bool time_is_nearer(Cycle time, Cycle other, int direction);

/* clock.c */
/* The track's cycle at a time of the playback, and the first time at which it has reached one. */
Cycle track_cycle(const Track *track, Cycle time);
Cycle track_time(const Track *track, Cycle cycle);
/* Whether times are told in seconds: on a timeline, and where the racers' cycles differ. */
bool counts_seconds(const Player *player);
/* "14 cycles" and "cycle 14", or "3.20 µs" for both. */
void format_duration(const Player *player, Cycle cycles, Text *out);
void format_clock(const Player *player, Cycle time, Text *out);

/* race.c */
/* False, and nothing, while the race is still open. */
bool race_describe(const Player *player, Text *prose);
void race_format_speed_up(const Player *player, Text *out);

/* scenes.c: what is selected and shown */
const SystemOptions *track_options(const Track *track);
/* Whether the screen keeps to a beginner's words: until the student asks for the instructions. */
bool lesson_is_introductory(const Player *player);
Scene scene_of(const Player *player, int index);
const Machine *machine_of(const Player *player);
const Slot *main_slot(const Player *player);
void slots_clear(Player *player);
void slots_forget_places(Player *player);
void slots_add(Player *player, Slot slot);
/* Makes it the main view, which gets room first and so is sure to be seen. */
void slots_show(Player *player, const View *view);
void select_warp(Player *player, const WarpRecord *warp);
void select_sm(Player *player, int sm);
void select_target(Player *player, Target target, int track);
bool scenes_perform(Player *player, Action action);

/* overlays.c: menus and prompts */
void overlay_open(Player *player, OverlayKind kind, const char *title);
void overlay_close(Player *player);
void overlay_add_item(Player *player, MenuItem item);
void overlay_input(Player *player, Input input);
/* Adds a character or takes one away; returns false for other keys. */
bool type_into(Text *text, uint32_t key);

/* draw/ */
void screen_draw(Player *player);
void panes_scroll(const Player *player, Slot *slot, int rows);
