/* Colours a line by looking at its characters alone, so that it also works on code that does not
 * compile. */
#include "view/widgets/code.h"

#include "base/utf8.h"
#include "view/canvas/glyphs.h"
#include "view/query/excerpt.h"

#include <ctype.h>

/* How far back the start of a block comment is looked for, in bytes. */
enum { LONGEST_COMMENT = 4096 };

static const char keywords[] =
    " auto bool break case char class const constexpr continue default delete do double else enum"
    " extern false float for goto if inline int long namespace new nullptr operator private public"
    " return short signed size_t sizeof static struct switch template this true typedef typename"
    " union unsigned using void volatile while dim3 float2 float3 float4 int2 int3 int4 ";
static const char builtins[] = " threadIdx blockIdx blockDim gridDim warpSize ";

/* A guess: it looks back for the nearest mark that opens or closes a comment. One that opens must
 * follow a space, so that a path with a wildcard in a string is not taken for it. */
static bool starts_in_comment(const Source *source, const char *line)
{
    for (const char *at = line - 1; at > source->text && line - at < LONGEST_COMMENT; at--) {
        if (at[-1] == '*' && at[0] == '/')
            return false;
        if (at[-1] == '/' && at[0] == '*' &&
            (at - 1 == source->text || isspace((unsigned char)at[-2])))
            return true;
    }
    return false;
}

/* `list` has a space on both sides of each word. */
static bool is_listed(const char *list, const char *word, size_t length)
{
    for (const char *at = list; (at = strchr(at, ' ')) && at[1]; at++)
        if (strncmp(at + 1, word, length) == 0 && at[1 + length] == ' ')
            return true;
    return false;
}

static Role word_role(const char *word, size_t length)
{
    if (isdigit((unsigned char)*word))
        return ROLE_CODE_NUMBER;
    if (*word == '#' || is_listed(keywords, word, length))
        return ROLE_CODE_KEYWORD;
    bool is_cuda = string_starts_with(word, "__") || string_starts_with(word, "cuda") ||
                   string_starts_with(word, "atomic") || is_listed(builtins, word, length);
    return is_cuda ? ROLE_CODE_BUILTIN : ROLE_TEXT;
}

static const char *comment_end(const char *text, const char *end)
{
    for (; text + 1 < end; text++)
        if (text[0] == '*' && text[1] == '/')
            return text + 2;
    return end;
}

/* Returns where the token at `text` ends. */
static const char *read_token(const char *text, const char *end, Role *role)
{
    const char *next = text + 1;
    *role = ROLE_CODE_COMMENT;
    if (text[0] == '/' && (text[1] == '/' || text[1] == '*'))
        return text[1] == '/' ? end : comment_end(text + 2, end);
    if (*text == '"' || *text == '\'') {
        while (next < end && *next != *text)
            next += *next == '\\' && next + 1 < end ? 2 : 1;
        *role = ROLE_CODE_NUMBER;
        return next < end ? next + 1 : end;
    }
    *role = ROLE_TEXT;
    if (isalnum((unsigned char)*text) || *text == '_' || *text == '#') {
        while (next < end && (isalnum((unsigned char)*next) || *next == '_' ||
                              (*next == '.' && isdigit((unsigned char)*text))))
            next++;
        *role = word_role(text, (size_t)(next - text));
    }
    return next;
}

int draw_code(Pane row, const Source *source, int line, int skipped, bool is_faint)
{
    int length;
    const char *text = source_line(source, line, &length);
    if (length == 0)
        return 0;
    const char *end = text + length;
    const char *token_end = starts_in_comment(source, text) ? comment_end(text, end) : text;
    Role role = ROLE_CODE_COMMENT;
    skipped = MINIMUM(skipped, line_indentation(source, line));
    int column = 0;
    while (text < end && column - skipped <= row.width) {
        if (text >= token_end)
            token_end = read_token(text, end, &role);
        uint32_t character = utf8_next(&text);
        if (character == '\t')
            column += CODE_TAB_COLUMNS - column % CODE_TAB_COLUMNS;
        else
            column = skipped + pane_character(row, 0, column - skipped,
                                              is_faint ? ROLE_FAINT : role, character);
    }
    if (column - skipped > row.width)
        pane_text(row, 0, row.width - 1, ROLE_FAINT, GLYPH_MORE);
    return MINIMUM(column - skipped, row.width);
}
