/* A talk, driven by a clicker alone, and the speaker's notes that follow it. */
#include "player/player.h"
#include "support/command.h"
#include "support/suite.h"

static const char *screen_of(Player *player)
{
    Text text = {0};
    player_tick(player, 1000);
    canvas_to_text(player_frame(player), &text);
    const char *kept = read_whole(scratch_file("screen", text_string(&text)));
    text_free(&text);
    return kept;
}

static Player *present(const char *name)
{
    Player *player = player_new(&(PlayerOptions){
        .presenting = true, .cue_path = scratch_path("cue"), .start_seconds = 100});
    Diagnostics diagnostics = {0};
    ck_assert_msg(player_open_lesson(player, name, NONE, &diagnostics), "%s",
                  message_words(&diagnostics.arena, diagnostics.list.items[0].message, NULL));
    diagnostics_free(&diagnostics);
    return player;
}

START_TEST(notes_follow_the_talk_and_know_the_answer)
{
    scratch_file("own.lua", "return lesson { title = 'Own', step { title = 'Skipped' },\n"
                            "predict { title = 'Guess', ask = 'How many?', answer = 42,"
                            "          notes = 'Wait for hands.', why = 'Because.' } }");
    Player *speaker =
        player_new(&(PlayerOptions){.cue_path = scratch_path("cue"), .start_seconds = 163});
    player_open_notes(speaker);
    assert_contains(screen_of(speaker), "No talk is running");

    Player *room = present(scratch_file(
        "mine.lua", "return talk { title = 'Mine', from('own', 2), from('coalescing', 2) }"));
    assert_lacks(screen_of(room), "42");
    assert_lacks(screen_of(room), "Wait for hands.");
    const char *notes = screen_of(speaker);
    assert_contains(notes, "1/2  Guess");
    assert_contains(notes, ":05");
    assert_contains(notes, "Notes: Wait for hands.");
    assert_contains(notes, "The answer: 42");
    assert_contains(notes, "Next step: Memory comes in sectors");

    for (int i = 0; i < 3 && !strstr(screen_of(room), "2/2"); i++)
        player_input(room, (Input){INPUT_PAGE_DOWN});
    screen_of(room);
    assert_contains(screen_of(speaker), "This is the last step.");
    player_free(room);
    assert_contains(screen_of(speaker), "No talk is running");
    player_free(speaker);
}

START_TEST(page_down_alone_finishes_the_bundled_talk)
{
    Player *room = present("talk");
    int clicks = 0;
    for (; clicks < 400 && !strstr(screen_of(room), "You have finished"); clicks++)
        player_input(room, (Input){INPUT_PAGE_DOWN});
    ck_assert_int_gt(clicks, 40);
    ck_assert_int_lt(clicks, 400);
    player_free(room);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, notes_follow_the_talk_and_know_the_answer);
    tcase_add_test(tests, page_down_alone_finishes_the_bundled_talk);
}
