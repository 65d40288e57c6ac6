/* Reads an answer the way people type numbers, and judges it. */
#include "lesson/question.h"

#include "base/characters.h"
#include "base/utf8.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TYPED = 64 };

/* Drops spaces, and turns look-alikes, such as a Chinese keyboard's digits, into ASCII. */
static void normalise(const char *typed, char plain[MAX_TYPED])
{
    int length = 0;
    while (*typed && length < MAX_TYPED - 1) {
        uint32_t character = utf8_next(&typed);
        char replacement = character_replacement(character);
        if (!character_is_blank(character))
            plain[length++] = (char)(replacement        ? replacement
                                     : character < 0x80 ? (char)character
                                                        : 'x');
    }
    plain[length] = '\0';
}

/* `comma` is what a comma stands for: '.', or nothing where it groups thousands. A unit may follow,
 * but no further digit. NAN where there is no number. */
static double read_number(const char *plain, char comma)
{
    char digits[MAX_TYPED] = "";
    int length = 0;
    for (plain += strspn(plain, "xX*~"); *plain && strchr("+-.,0123456789", *plain); plain++)
        if (*plain != ',' || comma)
            digits[length++] = (char)(*plain == ',' ? comma : *plain);
    char *end;
    double number = strtod(digits, &end);
    return end == digits || *end || strpbrk(plain, "0123456789") ? NAN : number;
}

/* The small extra lets an exact answer match in spite of rounding. */
static bool is_close(const Question *question, double number)
{
    return fabs(number - question->answer) <= question->tolerance * fabs(question->answer) + 1e-9;
}

static Verdict judge_choice(const Question *question, double number)
{
    if (number != floor(number) || number < 1 || number > question->choices.count)
        return ANSWER_UNREADABLE;
    return number - 1 == question->answer ? ANSWER_RIGHT : ANSWER_WRONG;
}

Verdict question_judge(const Question *question, const char *typed)
{
    char plain[MAX_TYPED];
    normalise(typed, plain);
    double number = read_number(plain, '.');
    if (question->choices.count)
        return judge_choice(question, number);

    /* "1,024" can be read both ways, and either may be right. */
    const char *comma = strrchr(plain, ',');
    bool may_group = comma && strspn(comma + 1, "0123456789") == 3;
    double grouped = may_group ? read_number(plain, '\0') : NAN;
    if (isnan(number) && isnan(grouped))
        return ANSWER_UNREADABLE;
    /* "50%" answers both "how many percent?" and "what share?". */
    bool is_share =
        strchr(plain, '%') && !(question->answer_text && strchr(question->answer_text, '%'));
    if (is_share && is_close(question, number / 100))
        return ANSWER_RIGHT;
    return is_close(question, number) || is_close(question, grouped) ? ANSWER_RIGHT : ANSWER_WRONG;
}
