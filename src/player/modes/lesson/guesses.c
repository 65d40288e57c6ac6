/* While a question is open the clock stands still, and keys go to the answer. */
#include "player/modes/lesson/guesses.h"

#include "base/characters.h"

enum { MAX_ANSWER_BYTES = 16 };

static void choose(LessonSession *session, int choice)
{
    Text *typed = &session_guess(session)->typed;
    text_free(typed);
    text_format(typed, "%d", choice + 1);
}

static void move_choice(LessonSession *session, int direction)
{
    int count = session->stage->question.choices.count;
    int chosen = (int)strtol(text_string(&session_guess(session)->typed), NULL, 10) - 1;
    choose(session,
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
static bool continues_number(const LessonSession *session, const char *typed, char key)
{
    const char *allowed = *typed                               ? "0123456789.,%xX "
                          : session->shell->options.presenting ? "0123456789"
                                                               : "0123456789.,";
    return key && strchr(allowed, key) && !(key == ' ' && string_ends_with(typed, " "));
}

bool guess_type(LessonSession *session, Input input)
{
    assert(session_is_asking(session));
    Text *typed = &session_guess(session)->typed;
    int choices = session->stage->question.choices.count;
    if (input.key == INPUT_BACKSPACE)
        return typed->length > 0 && type_into(typed, input.key);
    char key = plain_key(input.key);
    if (choices > 0) {
        bool is_choice = key >= '1' && key < '1' + MINIMUM(choices, 9);
        if (is_choice)
            choose(session, key - '1');
        return is_choice;
    }
    if (!continues_number(session, text_string(typed), key))
        return false;
    if (typed->length >= MAX_ANSWER_BYTES)
        return key != ' ';
    return type_into(typed, (uint32_t)key);
}

bool guess_close(LessonSession *session)
{
    Guess *guess = session_guess(session);
    if (guess->typed.length == 0) {
        guess->state = GUESS_SKIPPED;
        return true;
    }
    if (string_ends_with(guess->typed.bytes, " "))
        text_truncate(&guess->typed, guess->typed.length - 1);
    Verdict verdict = question_judge(&session->stage->question, text_string(&guess->typed));
    if (verdict == ANSWER_UNREADABLE) {
        notify(session->shell,
               tr(session->shell->phrases, "“%s” is not a number. Type it again, or skip."),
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

bool guess_perform(LessonSession *session, Action action)
{
    bool has_choices = session->stage->question.choices.count > 0;
    if (has_choices && (action.kind == ACTION_SELECT || action.kind == ACTION_CYCLE))
        move_choice(session, (int)action.amount);
    else if (action.kind == ACTION_CHOOSE)
        choose(session, (int)action.amount);
    else if (gives_the_answer_away(action.kind))
        notify(session->shell, "%s",
               tr(session->shell->phrases, "Guess first, or press space to skip."));
    else
        return false;
    return true;
}
