/* Replays each script in screens/, a command a line:
 *
 *     present, ascii        options, before `open`
 *     open NAME [STEP]      a file in samples/ (as a copy), or `course`
 *     size WIDTH HEIGHT
 *     keys KEY...           each is followed by as much time as it sets in motion
 *     tap KEY...            no time passes
 *     type TEXT, paste TEXT
 *     wait MILLISECONDS
 *     click TEXT            where the screen last shows it
 *     edit OLD => NEW       saves the file that `e` asked for, or else the opened one
 *     see TEXT, lack TEXT   on the screen
 */
#include "base/utf8.h"
#include "platform/file.h"
#include "platform/text_file.h"
#include "support/command.h"
#include "support/playing.h"
#include "support/suite.h"

enum { LONGER_THAN_A_LOOK_MS = 1000 };

static Paths scripts;

typedef struct {
    Playing playing;
    PlayerOptions options;
    const char *opened;
    char *edited;
    const char *path;
    int line;
} Replay;

static void open_sample(Replay *replay, char *words)
{
    char *name = strtok(words, " "), *step = strtok(NULL, " ");
    playing_start(&replay->playing, replay->options);
    if (!string_equal(name, "course")) {
        char *sample = string_format("tests/player/samples/%s", name);
        replay->opened = scratch_file(name, read_whole(sample));
        free(sample);
    }
    playing_open(&replay->playing, replay->opened, step ? (int)strtol(step, NULL, 10) - 1 : NONE);
}

static void press_keys(Replay *replay, char *names, bool settle)
{
    Player *player = replay->playing.player;
    for (char *name = strtok(names, " "); name; name = strtok(NULL, " ")) {
        ck_assert_msg(key_named(name), "%s:%d: no key %s", replay->path, replay->line, name);
        playing_press(&replay->playing, key_named(name));
        if (player_file_to_edit(player)) {
            free(replay->edited);
            replay->edited = string_copy(player_file_to_edit(player));
            player_edited(player, NULL);
        }
        if (settle)
            playing_settle(&replay->playing);
    }
}

static void expect(Replay *replay, const char *text, bool is_shown)
{
    const char *screen = playing_screen(&replay->playing);
    ck_assert_msg((strstr(screen, text) != NULL) == is_shown, "%s:%d: %s \"%s\" in\n%.3600s",
                  replay->path, replay->line, is_shown ? "no" : "unwanted", text, screen);
}

static void click_on(Replay *replay, const char *text)
{
    expect(replay, text, true);
    const char *cursor = text_string(&replay->playing.screen), *place = strstr(cursor, text);
    while (strstr(place + 1, text))
        place = strstr(place + 1, text);
    Input input = {INPUT_CLICK};
    while (cursor < place) {
        uint32_t character = utf8_next(&cursor);
        input.row += character == '\n';
        input.column = character == '\n' ? 0 : input.column + character_width(character);
    }
    playing_input(&replay->playing, input);
}

static void edit(Replay *replay, char *change)
{
    const char *path = replay->edited ? replay->edited : replay->opened;
    char *arrow = strstr(change, " => ");
    ck_assert_ptr_nonnull(arrow);
    *arrow = '\0';
    Text text = {0};
    text_file_read(path, TEXT_UTF8_ONLY, &text);
    const char *old = text_string(&text), *place = strstr(old, change);
    ck_assert_msg(place, "%s:%d: nothing to replace", replay->path, replay->line);
    char *saved = string_format("%.*s%s%s", (int)(place - old), old, arrow + strlen(" => "),
                                place + strlen(change));
    ck_assert(file_replace(path, saved, strlen(saved)));
    player_tick(replay->playing.player, LONGER_THAN_A_LOOK_MS);
    playing_settle(&replay->playing);
    free(saved);
    text_free(&text);
}

static void run_command(Replay *replay, const char *command, char *rest)
{
    Player *player = replay->playing.player;
    if (string_equal(command, "present")) {
        replay->options.presenting = true;
    } else if (string_equal(command, "ascii")) {
        replay->options.ascii = true;
    } else if (string_equal(command, "open")) {
        open_sample(replay, rest);
    } else if (string_equal(command, "size")) {
        int width = (int)strtol(rest, &rest, 10);
        player_resize(player, width, (int)strtol(rest, NULL, 10));
    } else if (string_equal(command, "keys") || string_equal(command, "tap")) {
        press_keys(replay, rest, string_equal(command, "keys"));
    } else if (string_equal(command, "type") || string_equal(command, "paste")) {
        for (const char *text = rest; *text;)
            playing_input(&replay->playing,
                          (Input){utf8_next(&text), .is_pasted = *command == 'p'});
    } else if (string_equal(command, "wait")) {
        player_tick(player, (int)strtol(rest, NULL, 10));
    } else if (string_equal(command, "click")) {
        click_on(replay, rest);
    } else if (string_equal(command, "edit")) {
        edit(replay, rest);
    } else {
        ck_assert(string_equal(command, "see") || string_equal(command, "lack"));
        expect(replay, rest, string_equal(command, "see"));
    }
}

START_TEST(script_holds)
{

    Replay replay = {.path = scripts.items[_i]};
    Text script = {0};
    ck_assert_int_eq(text_file_read(replay.path, TEXT_UTF8_ONLY, &script).kind, FILE_IS_FINE);
    for (char *line = script.bytes, *end; (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        replay.line++;
        char *rest = line + strcspn(line, " ");
        if (*rest)
            *rest++ = '\0';
        if (*line && *line != '#')
            run_command(&replay, line, rest);
    }
    ck_assert(!player_has_quit(replay.playing.player));
    playing_end(&replay.playing);

    free(replay.edited);
    text_free(&script);
}

void add_tests(TCase *tests)
{
    scripts = find_files("tests/player/screens/*.keys");
    tcase_add_loop_test(tests, script_holds, 0, scripts.count);
}
