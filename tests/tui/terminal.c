/* The real binary, started from a shell in a tmux server of its own. */
#include "base/text.h"
#include "support/command.h"
#include "support/suite.h"
#include "view/canvas/theme.h"

#include <signal.h>
#include <stdio.h>
#include <time.h>

#define MODES "display -p 'modes #{alternate_on}#{mouse_any_flag}#{cursor_flag}'"
#define SAMPLE "tests/player/samples/tour.lua"

enum { POLL_NANOSECONDS = 10000000, MOST_POLLS = 1500 };

static const char *shell(const char *command)
{
    return run_program("", (const char *[]){"sh", "-c", command, NULL}).out;
}

static const char *tmux(const char *words)
{
    char *command = string_format("tmux -u -S ~/socket -f /dev/null %s 2>&1", words);
    const char *output = shell(command);
    free(command);
    return output;
}

static void await(const char *(*ask)(const char *), const char *question, const char *answer)
{
    for (int polls = 0; !strstr(ask(question), answer) && polls < MOST_POLLS; polls++)
        nanosleep(&(struct timespec){0, POLL_NANOSECONDS}, NULL);
    const char *last = ask(question);
    assert_contains(last, answer);
}

static void see(const char *text)
{
    await(tmux, "capture-pane -p", text);
}

static void start_server(void)
{
    setenv("HOME", scratch_path(""), 1);
    setenv("LC_ALL", "C.UTF-8", 1);
    setenv("SHELL", "/bin/sh", 1);
    static const char *const unwanted[] = {"TMUX",      "XDG_STATE_HOME", "NO_COLOR",
                                           "COLORFGBG", "VISUAL",         "ENV"};
    for (int i = 0; i < COUNT_OF(unwanted); i++)
        unsetenv(unwanted[i]);
    /* The shell ends, and the server with it, even if a test fails before its end. */
    tmux("set -g status off \\; set -g default-terminal tmux-256color \\; "
         "new -d -x 80 -y 24 'ulimit -c 0; (sleep 120; kill -HUP $$) & PS1=ready: exec sh -i'");
    see("ready:");
}

static void stop_server(void)
{
    tmux("kill-server");
}

static void start(const char *environment, const char *arguments)
{
    char *script = string_format("echo $$ >~/pid; exec env %s \"$WARPSTEP_BINARY\" %s\n",
                                 environment, arguments);
    scratch_file("start", script);
    tmux("send-keys 'stty -g >~/modes; sh ~/start' Enter");
    free(script);
}

static void start_sample(const char *environment)
{
    start(environment, SAMPLE);
    see("Opening words");
    await(tmux, MODES, "modes 110");
}

static void send_signal(int number)
{
    pid_t process = (pid_t)strtol(shell("cat ~/pid"), NULL, 10);
    ck_assert_int_gt(process, 1);
    ck_assert_int_eq(kill(process, number), 0);
}

static void see_restored(int status)
{
    await(tmux, MODES, "modes 001");
    see("ready:");
    tmux("send-keys 's=$?; stty -g | cmp - ~/modes && echo \"restored $s.\"' Enter");
    char *expected = string_format("restored %d.", status);
    see(expected);
    free(expected);
}

START_TEST(keys_play_and_quit)
{
    start_sample("");
    tmux("send-keys Right Right F5 C-Right");
    see("cycle 2 /");
    tmux("send-keys Space");
    see("First pause.");
    tmux("send-keys PPage");
    see("Opening words");
    tmux("send-keys q");
    see_restored(0);
}

static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGSEGV, SIGABRT};

START_TEST(a_signal_restores_the_terminal)
{
    start_sample("");
    send_signal(endings[_i]);
    see_restored(128 + endings[_i]);
}

START_TEST(a_hang_up_ends_it)
{
    start_sample("");
    tmux("kill-server");
    await(shell, "ps -o stat= -p $(cat ~/pid) | grep -v Z || echo gone", "gone");
}

START_TEST(it_suspends_and_resumes)
{
    start_sample("");
    tmux("send-keys C-z");
    await(tmux, MODES, "modes 001");
    see("Stopped");
    tmux("send-keys fg Enter");
    see("Opening words");
    await(tmux, MODES, "modes 110");
    tmux("send-keys Right");
    see("cycle 1 /");
}

START_TEST(it_follows_the_window_s_size)
{
    start_sample("LINES=24 COLUMNS=80");
    tmux("resize-window -x 60 -y 20");
    see("60 by 20");
    tmux("resize-window -x 200 -y 60");
    see("Warps of SM");
}

START_TEST(the_mouse_works_and_pastes_are_no_keys)
{
    start_sample(_i ? "TERM=xterm-256color" : "");
    tmux("set-buffer 'q]q' \\; paste-buffer -p");
    tmux("send-keys Escape '[<65;5;23M'");
    see("cycle 1 /");
    tmux("send-keys Escape '[<0;5;1M' Escape '[<0;5;1m'");
    see("Jump to a step");
}

START_TEST(it_draws_what_the_terminal_can_show)
{
    start_sample(
        (const char *[]){"", "NO_COLOR=1", "TERM=screen", "LC_ALL=C", "LC_ALL=xx_YY.UTF-8"}[_i]);
    const char *screen = tmux("capture-pane -p -e");
    ck_assert_int_eq(strstr(screen, "38;5;") != NULL, _i != 1 && _i != 2);
    ck_assert_int_eq(strstr(screen, "[36m") != NULL, _i == 2);
    ck_assert_int_eq(strstr(screen, "─") != NULL, _i != 3);
}

START_TEST(a_light_background_is_noticed)
{
    tmux("set -g window-style 'fg=#000000,bg=#ffffff'");
    start_sample("");
    char *colour =
        string_format("38;5;%dm", theme_look(THEME_LIGHT, 256, false, ROLE_TITLE).foreground);
    await(tmux, "capture-pane -p -e", colour);
    free(colour);
}

START_TEST(the_editor_changes_a_copy)
{
    start_sample("EDITOR='sed -i.old s/i...stride]/i*16]/'");
    tmux("send-keys e");
    see("Opening words: 16 passes.");
    await(tmux, MODES, "modes 110");
}

START_TEST(an_endless_program_can_be_stopped_and_looked_at)
{
    scratch_file("endless.cu", "__global__ void spin(volatile int *x) { for (;;) *x += 1; }\n"
                               "int main() { int *x; cudaMalloc(&x, 4); spin<<<1, 32>>>(x); }\n");
    start("", "~/endless.cu");
    see("Running the program");
    tmux("send-keys Escape");
    see("Stopped early");
    tmux("send-keys Enter Enter Enter");
    see("SM 0 ▸ warp 0");
}

START_TEST(a_slow_first_step_can_be_cancelled)
{
    scratch_file("slow.lua",
                 "local code = cuda '__global__ void spin() { for (volatile int i = 0;; i++); }'\n"
                 "return lesson { title = 'Slow', step { title = 'Spin', text = 'Wait.',\n"
                 "  run = function(gpu) gpu:launch(code.spin, { block = 32 }) end } }\n");
    start("", "~/slow.lua");
    see("Esc cancels");
    tmux(_i ? "send-keys C-c" : "send-keys Escape");
    if (_i)
        see_restored(128 + SIGINT);
    else
        see("cancelled");
}

START_TEST(progress_that_cannot_be_saved_only_gives_a_notice)
{
    start(_i ? "sh -c 'ulimit -f 0; exec \"$0\" \"$@\"'" : "XDG_STATE_HOME=/dev/null/state",
          SAMPLE);
    see("Progress cannot be saved");
    tmux("send-keys Space");
    see("First pause.");
    tmux("send-keys q");
    see_restored(0);
}

START_TEST(what_cannot_start_says_why)
{
    static const char *const cases[][3] = {
        {"TERM=dumb", SAMPLE, "cannot move its cursor"},
        {"TERM=unheard-of", SAMPLE, "terminal is unknown"},
        {"-u TERM", SAMPLE, "terminal is unknown"},
        {"", SAMPLE " >/dev/null", "needs a terminal"},
        {"", SAMPLE " </dev/null", "needs a terminal"},
        {"", SAMPLE " --step 7", "there is no step 7"},
    };
    start(cases[_i][0], cases[_i][1]);
    see(cases[_i][2]);
    see_restored(2);
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, start_server, stop_server);
    tcase_add_test(tests, keys_play_and_quit);
    tcase_add_loop_test(tests, a_signal_restores_the_terminal, 0, COUNT_OF(endings));
    tcase_add_test(tests, a_hang_up_ends_it);
    tcase_add_test(tests, it_suspends_and_resumes);
    tcase_add_test(tests, it_follows_the_window_s_size);
    tcase_add_loop_test(tests, the_mouse_works_and_pastes_are_no_keys, 0, 2);
    tcase_add_loop_test(tests, it_draws_what_the_terminal_can_show, 0, 5);
    tcase_add_test(tests, a_light_background_is_noticed);
    tcase_add_test(tests, the_editor_changes_a_copy);
    tcase_add_test(tests, an_endless_program_can_be_stopped_and_looked_at);
    tcase_add_loop_test(tests, a_slow_first_step_can_be_cancelled, 0, 2);
    tcase_add_loop_test(tests, progress_that_cannot_be_saved_only_gives_a_notice, 0, 2);
    tcase_add_loop_test(tests, what_cannot_start_says_why, 0, 6);
}
