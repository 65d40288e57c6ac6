/* Predictions. While a question is open the clock stands still, and keys go to the answer. */
#include "player/state.h"

enum { MAX_ANSWER_BYTES = 16 };

Guess *lesson_guess(const Player *player)
{
    return &player->reading.guesses[player->reading.step];
}

bool lesson_is_asking(const Player *player)
{
    const Stage *stage = player->reading.stage;
    return player->screen == SCREEN_STEP && stage && stage->question.ask &&
           lesson_guess(player)->state == GUESS_OPEN;
}

static void choose(Player *player, int choice)
{
    Text *typed = &lesson_guess(player)->typed;
    text_free(typed);
    text_format(typed, "%d", choice + 1);
}

static void move_choice(Player *player, int direction)
{
    int count = player->reading.stage->question.choices.count;
    int chosen = (int)strtol(text_string(&lesson_guess(player)->typed), NULL, 10) - 1;
    choose(player,
           chosen == NONE && direction < 0 ? count - 1 : (chosen + direction + count) % count);
}

bool guess_type(Player *player, Input input)
{
    if (!lesson_is_asking(player))
        return false;
    Text *typed = &lesson_guess(player)->typed;
    int choices = player->reading.stage->question.choices.count;
    if (input.key == INPUT_BACKSPACE)
        return typed->length > 0 && type_into(typed, input.key);
    if (choices > 0) {
        bool is_choice = input.key >= '1' && input.key < '1' + (uint32_t)MINIMUM(choices, 9);
        if (is_choice)
            choose(player, (int)input.key - '1');
        return is_choice;
    }
    const char *allowed = typed->length > 0 ? "0123456789.,%x" : "0123456789";
    if (input.key == 0 || input.key >= 0x80 || !strchr(allowed, (int)input.key))
        return false;
    return typed->length >= MAX_ANSWER_BYTES || type_into(typed, input.key);
}

bool guess_close(Player *player)
{
    Guess *guess = lesson_guess(player);
    if (guess->typed.length == 0) {
        guess->state = GUESS_SKIPPED;
        return true;
    }
    Verdict verdict = question_judge(&player->reading.stage->question, text_string(&guess->typed));
    if (verdict == ANSWER_UNREADABLE) {
        notify(player, tr(player->phrases, "“%s” is not a number. Type it again, or skip."),
               text_string(&guess->typed));
        text_free(&guess->typed);
        return false;
    }
    guess->state = verdict == ANSWER_RIGHT ? GUESS_RIGHT : GUESS_WRONG;
    return true;
}

static bool gives_the_answer_away(ActionKind kind)
{
    switch (kind) {
    case ACTION_CYCLE:
    case ACTION_EDGE:
    case ACTION_INSTRUCTION:
    case ACTION_DIVERGENCE:
    case ACTION_CONFLICT:
    case ACTION_MISS:
    case ACTION_PLAY:
    case ACTION_REPLAY:
    case ACTION_ASK_TIME:
    case ACTION_GO_TO_TIME: return true;
    default: return false;
    }
}

bool guess_perform(Player *player, Action action)
{
    bool has_choices = player->reading.stage->question.choices.count > 0;
    if (has_choices && (action.kind == ACTION_SELECT || action.kind == ACTION_CYCLE))
        move_choice(player, (int)action.amount);
    else if (action.kind == ACTION_CHOOSE)
        choose(player, (int)action.amount);
    else if (gives_the_answer_away(action.kind))
        notify(player, "%s", tr(player->phrases, "Guess first, or press space to skip."));
    else
        return false;
    return true;
}
