/* Predictions. While a question is open the clock stands still, and keys go to the answer. */
#include "base/characters.h"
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

/* Look-alikes, such as a Chinese keyboard's digits, count as what they stand for. 0 for the rest.
 */
static char plain_key(uint32_t key)
{
    if (key < 0x80)
        return (char)key;
    if (character_is_blank(key))
        return ' ';
    return (char)(key == 0xd7 /* × */ ? 'x' : character_replacement(key));
}

/* One space may stand inside a number, as in "1 024" and "50 %", so it takes a second to go on. In
 * a talk, a full stop by itself blanks the screen. */
static bool continues_number(const Player *player, const char *typed, char key)
{
    const char *allowed = *typed                       ? "0123456789.,%xX "
                          : player->options.presenting ? "0123456789"
                                                       : "0123456789.,";
    return key && strchr(allowed, key) && !(key == ' ' && string_ends_with(typed, " "));
}

bool guess_type(Player *player, Input input)
{
    if (!lesson_is_asking(player))
        return false;
    Text *typed = &lesson_guess(player)->typed;
    int choices = player->reading.stage->question.choices.count;
    if (input.key == INPUT_BACKSPACE)
        return typed->length > 0 && type_into(typed, input.key);
    char key = plain_key(input.key);
    if (choices > 0) {
        bool is_choice = key >= '1' && key < '1' + MINIMUM(choices, 9);
        if (is_choice)
            choose(player, key - '1');
        return is_choice;
    }
    if (!continues_number(player, text_string(typed), key))
        return false;
    if (typed->length >= MAX_ANSWER_BYTES)
        return key != ' ';
    return type_into(typed, (uint32_t)key);
}

bool guess_close(Player *player)
{
    Guess *guess = lesson_guess(player);
    if (guess->typed.length == 0) {
        guess->state = GUESS_SKIPPED;
        return true;
    }
    if (string_ends_with(guess->typed.bytes, " "))
        text_truncate(&guess->typed, guess->typed.length - 1);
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
