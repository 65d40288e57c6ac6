/* The player's state, and what its parts offer each other.
 *
 *     input.c      keys and clicks to actions
 *     lessons.c    steps, pauses, predictions and knobs     map.c      the course
 *     program.c    a .cu file, from its timeline to a lane  trouble.c  its bugs and slow lines
 *     editing.c    copies of the code, and challenges
 *     travel.c      moving in time                           scenes.c   what is selected and shown
 *     screen.c, panes.c, story.c, bars.c and overlays.c draw; they change nothing but the frame
 */
#pragma once

#include "lesson/course.h"
#include "player/layout.h"
#include "player/playback.h"
#include "player/player.h"
#include "player/watch.h"
#include "system/events.h"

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
    StageOptions options;
    Stage *stage;   /* NULL if the step has an error. */
    Guess *guesses; /* For each step. */
    char *copy;     /* The path of the student's copy of the code, while that is in use. */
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
    const char *explanation; /* Of the trouble that was last visited. */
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

/* input.c */
void perform(Player *player, Action action);
void input_while_busy(Player *player, Input input);
/* Takes one key that was typed during long work, if that work is over. */
void take_typed_ahead(Player *player);

/* lessons.c */
void lesson_close(Player *player);
void lesson_reload(Player *player);
/* Returns false for an action that is not a lesson's own. */
bool lesson_perform(Player *player, Action action);
/* Returns false for a key that is no part of an answer. */
bool lesson_type(Player *player, Input input);
bool lesson_is_asking(const Player *player);
int lesson_last_beat(const Player *player);
Cycle lesson_beat_time(const Player *player, int beat);
/* Keeps the beat in line with the time. */
void lesson_time_moved(Player *player);

/* Runs the step again with other options, and stays at its beat. An error keeps what was there. */
bool lesson_restage(Player *player, StageOptions options);
/* NULL in any other kind of step. */
const Challenge *lesson_challenge(const Player *player);

/* waiting.c */
Stage *stage_with_progress(Player *player, Lesson *lesson, int step, StageOptions options,
                           Diagnostics *diagnostics);

/* editing.c */
void editing_open(Player *player);
void editing_undo(Player *player);
/* Forgets the copy, and watches the lesson's own file alone. */
void editing_stop(Player *player);
void editing_watch_files(Player *player);
void editing_start_challenge(Player *player);
void editing_hint(Player *player);
void editing_toggle_solution(Player *player);
/* Returns the rows that the goals need at that width. */
int goals_draw(const Player *player, Pane pane, int width);

/* map.c */
bool map_perform(Player *player, Action action);
void map_show(Player *player);
/* The lesson that follows the open one in its course, or NULL. */
const CourseEntry *map_next_lesson(const Player *player);
void map_load_course(Player *player);
void map_open_entry(Player *player, const CourseEntry *entry);
void map_draw(Player *player, Pane pane);

/* program.c */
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

/* notes.c */
void notes_publish(Player *player);
bool notes_tick(Player *player, int elapsed_ms);
void notes_draw(Player *player, Pane screen);
void notes_close(Player *player);

/* trouble.c */
void trouble_collect(Player *player);
void trouble_list(Player *player);
void trouble_visit(Player *player, int index);

/* travel.c */
void travel_clear_tracks(Player *player);
void travel_add_track(Player *player, History *history, const char *label, Cycle first, Cycle last);
void travel_to(Player *player, Cycle time);
void travel_play(Player *player, Cycle stop);
void travel_search(Player *player, Search search);
bool travel_perform(Player *player, Action action);
void travel_tick(Player *player, int elapsed_ms);
/* One slice of seeking and searching. */
void travel_work(Player *player);
void travel_cancel(Player *player);
/* Whether the picture's time scale is too coarse for single cycles. */
bool travel_by_event(const Player *player);

/* scenes.c */
Scene scene_of(const Player *player, int index);
const Machine *machine_of(const Player *player);
const Slot *main_slot(const Player *player);
void slots_clear(Player *player);
void slots_add(Player *player, Slot slot);
/* Makes it the main view, which gets room first and so is sure to be seen. */
void slots_show(Player *player, const View *view);
void select_warp(Player *player, const WarpRecord *warp);
void select_sm(Player *player, int sm);
void select_target(Player *player, Target target, int track);
bool scenes_perform(Player *player, Action action);

/* overlays.c */
void overlay_open(Player *player, OverlayKind kind, const char *title);
void overlay_close(Player *player);
void overlay_add_item(Player *player, MenuItem item);
void overlay_input(Player *player, Input input);
void overlay_draw(Player *player, Pane screen);
/* Adds a character or takes one away; returns false for other keys. */
bool type_into(Text *text, uint32_t key);

/* Clears a box in the middle of the screen, and returns the room inside it. */
Pane overlay_box(Player *player, Pane screen, int width, int height, const char *hint);

/* help.c and glossary.c: both keep the overlay's cursor within their rows. */
void help_draw(Player *player, Pane screen);
void glossary_draw(Player *player, Pane screen);

/* screen.c, panes.c, story.c, race.c and bars.c */
/* False, and nothing, while the race is still open. */
/* The track's cycle at a time of the playback, and the first time at which it has reached one. */
Cycle track_cycle(const Track *track, Cycle time);
Cycle track_time(const Track *track, Cycle cycle);
/* Whether times are told in seconds: on a timeline, and where the racers' cycles differ. */
bool counts_seconds(const Player *player);
bool race_describe(const Player *player, Text *prose);
void race_format_speed_up(const Player *player, Text *out);
void screen_draw(Player *player);
/* The blank rows between one part and the next: 1 on a tall screen, else 0. */
int screen_padding(const Player *player);
/* Gives each slot its panes. Returns whether all that were asked for are complete. */
bool panes_arrange(Player *player, Pane area);
void panes_draw(Player *player);
void panes_scroll(const Player *player, Slot *slot, int rows);
void now_draw(const Player *player, Pane pane);
int story_height(const Player *player, int width);
void story_draw(Player *player, Pane pane);
void panel_draw(Player *player, Pane above_bars);
void header_draw(Player *player, Pane row);
void scrub_bar_draw(Player *player, Pane row);
void key_bar_draw(Player *player, Pane row);
/* "14 cycles" or "3.20 µs", as suits the picture. */
void format_duration(const Player *player, Cycle cycles, Text *out);
/* Makes a click in `pane` perform `action`. */
void add_button(Player *player, Pane pane, Action action);
