/* The lexer reads a copy of the text in which continued lines are already joined, so no rule for a
 * token has to know of them. Positions are mapped back to the text as it was written. */
#include "compiler/preprocessor/lexer.h"

#include "base/characters.h"
#include "base/utf8.h"

enum { MAX_RAW_DELIMITER = 16 }; /* C++11 [lex.string] */

/* Blanks after the backslash are invisible in an editor, so they are forgiven, as gcc does. */
static int splice_length(const char *backslash)
{
    int length = 1 + (int)strspn(backslash + 1, " \t\r");
    return backslash[length] == '\n' ? length + 1 : 0;
}

/* Line splicing, the second phase of translation [lex.phases]. */
static void join_lines(Lexer *lexer)
{
    Arena *arena = lexer->spellings->arena;
    char *joined = arena_allocate(arena, (size_t)lexer->source->length + 1), *end = joined;
    int removed = 0;

    for (const char *from = lexer->source->text; *from;) {
        size_t plain = strcspn(from, "\\");
        memcpy(end, from, plain);
        from += plain;
        end += plain;
        int length = *from == '\\' ? splice_length(from) : 0;
        if (length) {
            from += length;
            removed += length;
            arena_push(arena, &lexer->splices,
                       (Splice){.at = (int)(end - joined),
                                .removed = removed,
                                .is_doubtful = end > joined && (end[-1] & 0x80)});
        } else if (*from) {
            *end++ = *from++;
        }
    }
    lexer->text = joined;
    /* In a file that is all UTF-8, a backslash is always a backslash. Few files need the test. */
    bool has_doubt = false;
    array_each (splice, &lexer->splices)
        has_doubt |= splice->is_doubtful;
    if (has_doubt && !joined[utf8_valid_length(joined)])
        array_each (splice, &lexer->splices)
            splice->is_doubtful = false;
}

/* Most files continue no line, and need no copy. */
Lexer lexer_start(Spellings *spellings, const Source *source)
{
    Lexer lexer = {.spellings = spellings,
                   .source = source,
                   .text = source->text,
                   .line = 1,
                   .starts_line = true};
    const char *backslash = strchr(source->text, '\\');
    while (backslash && !splice_length(backslash))
        backslash = strchr(backslash + 1, '\\');
    if (backslash)
        join_lines(&lexer);
    lexer.cursor = lexer.text;
    return lexer;
}

/* Both of these must be asked about positions in rising order. */
static int written_offset(Lexer *lexer, const char *position)
{
    int offset = (int)(position - lexer->text);
    while (lexer->splices_passed < lexer->splices.count &&
           lexer->splices.items[lexer->splices_passed].at <= offset)
        lexer->splices_passed++;
    int passed = lexer->splices_passed;
    return offset + (passed ? lexer->splices.items[passed - 1].removed : 0);
}

static inline Span span_at(Lexer *lexer, const char *position, int length)
{
    const Source *source = lexer->source;
    int offset = written_offset(lexer, position), lines = source->line_starts.count;
    while (lexer->line < lines && source->line_starts.items[lexer->line] <= offset)
        lexer->line++;
    int line_start = lines ? source->line_starts.items[lexer->line - 1] : 0;
    int line_end =
        lexer->line < lines ? source->line_starts.items[lexer->line] - 1 : source->length;
    return (Span){source, lexer->line, offset - line_start + 1, MINIMUM(length, line_end - offset)};
}

/* A comment in GBK, Big5 or Shift-JIS can end in the byte of a backslash, and so swallow the next
 * line without a sign of it. */
static const char *skip_line_comment(Lexer *lexer, const char *start)
{
    const char *end = start + strcspn(start, "\n");
    written_offset(lexer, start);
    for (int i = lexer->splices_passed; i < lexer->splices.count && !lexer->doubtful_splice.source;
         i++) {
        const Splice *splice = &lexer->splices.items[i];
        if (splice->at > end - lexer->text)
            break;
        if (splice->is_doubtful)
            lexer->doubtful_splice = span_at(lexer, lexer->text + splice->at - 1, 1);
    }
    return end;
}

static const char *skip_block_comment(Lexer *lexer, const char *start)
{
    const char *end = start + 2;
    while (*end && !(end[0] == '*' && end[1] == '/'))
        end++;
    if (!*end)
        lexer->open_comment = span_at(lexer, start, 2);
    return *end ? end + 2 : end;
}

/* Passes over blanks and comments. A block comment is one space, so a directive goes on past a
 * line end inside it. */
bool lexer_at_line_end(Lexer *lexer)
{
    const char *at = lexer->cursor;
    for (;;) {
        while (*at == ' ')
            at++;
        const char *next = at;
        if (at[0] == '/' && at[1] == '/')
            at = skip_line_comment(lexer, at);
        else if (at[0] == '/' && at[1] == '*')
            at = skip_block_comment(lexer, at);
        else if ((*at < ' ' || *at > '~') && *at != '\n' && character_is_blank(utf8_next(&next)))
            at = next;
        else
            break;
    }
    lexer->follows_space |= at != lexer->cursor;
    lexer->cursor = at;
    return *at == '\n' || !*at;
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_ascii_word(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit(c) || c == '_' || c == '$';
}

static inline const char *scan_name(const char *at)
{
    for (;;) {
        while (is_ascii_word(*at))
            at++;
        const char *next = at;
        if (!(*at & 0x80) || !character_is_letter(utf8_next(&next)))
            return at;
        at = next;
    }
}

/* Anything that looks like a number, as C11 6.4.8 has it; literal_number() is stricter. */
static const char *scan_number(const char *at)
{
    for (at++;; at++) {
        bool is_exponent_sign = (*at == '+' || *at == '-') && strchr("eEpP", at[-1]);
        bool is_separator = *at == '\'' && is_ascii_word(at[1]);
        if (!is_ascii_word(*at) && *at != '.' && !is_exponent_sign && !is_separator)
            return at;
    }
}

/* Each of these starts at the opening quote, and gives NULL if the literal is not closed. */
static const char *scan_quoted(const char *quote)
{
    for (const char *at = quote + 1; *at && *at != '\n'; at++) {
        if (*at == *quote)
            return at + 1;
        at += *at == '\\' && at[1];
    }
    return NULL;
}

static const char *scan_raw_string(const char *quote)
{
    size_t length = strcspn(quote + 1, "() \\\n");
    if (length > MAX_RAW_DELIMITER || quote[1 + length] != '(')
        return NULL;
    for (const char *at = strchr(quote, ')'); at; at = strchr(at + 1, ')'))
        if (strncmp(at + 1, quote + 1, length) == 0 && at[1 + length] == '"')
            return at + length + 2;
    return NULL;
}

/* The longest token that fits: the "maximal munch" rule [lex.pptoken]. 0 for none. */
static int punctuation_length(const char *at)
{
    char first = at[0], second = first ? at[1] : first;
    switch (first) {
    case '(':
    case ')':
    case '[':
    case ']':
    case '{':
    case '}':
    case ',':
    case ';':
    case '?':
    case '~': return 1;
    case '<':
    case '>': return second == first ? 2 + (at[2] == first || at[2] == '=') : 1 + (second == '=');
    case '-': return second == '>' ? 2 + (at[2] == '*') : 1 + (second == '-' || second == '=');
    case '+':
    case '&':
    case '|': return 1 + (second == first || second == '=');
    case '*':
    case '/':
    case '%':
    case '^':
    case '!':
    case '=': return 1 + (second == '=');
    case ':':
    case '#': return 1 + (second == first);
    case '.': return second == '.' && at[2] == '.' ? 3 : 1 + (second == '*');
    default: return 0;
    }
}

/* True if [start, quote) is nothing, or one of L, u, U and u8, with or without an R. */
static bool is_literal_prefix(const char *start, const char *quote)
{
    if (*quote != '"' && *quote != '\'')
        return false;
    ptrdiff_t length = quote - start - (quote > start && quote[-1] == 'R' && *quote == '"');
    return length == 0 || (length == 1 && strchr("LuU", *start)) ||
           (length == 2 && start[0] == 'u' && start[1] == '8');
}

/* One that is not closed is only a stray, since skipped text may well hold an apostrophe. */
static const char *scan_literal(const char *start, const char *quote, Lexeme *lexeme)
{
    bool is_raw = quote > start && quote[-1] == 'R';
    const char *end = is_raw ? scan_raw_string(quote) : scan_quoted(quote);
    if (end) {
        lexeme->token.kind = *quote == '"' ? TOKEN_STRING : TOKEN_CHARACTER;
        return end;
    }
    lexeme->role = LEXEME_STRAY;
    return quote + (is_raw ? strlen(quote) : strcspn(quote, "\n"));
}

/* Sets the lexeme's kind and role, and returns its end. */
static inline const char *scan_token(const char *start, Lexeme *lexeme)
{
    lexeme->token.kind = TOKEN_PUNCTUATION;
    if (is_digit(*start) || (*start == '.' && is_digit(start[1]))) {
        lexeme->token.kind = TOKEN_NUMBER;
        return scan_number(start);
    }
    int length = punctuation_length(start);
    if (length)
        return start + length;
    const char *end = scan_name(start);
    if (is_literal_prefix(start, end))
        return scan_literal(start, end, lexeme);
    if (end > start) {
        lexeme->token.kind = TOKEN_NAME;
    } else if (*start) {
        lexeme->role = LEXEME_STRAY;
        utf8_next(&end);
        /* A universal character name stays whole, so that the message can name it. */
        if (*start == '\\' && (*end == 'u' || *end == 'U') &&
            strspn(end + 1, "0123456789abcdefABCDEF") >= 4)
            end = scan_name(end);
    } else {
        lexeme->token.kind = TOKEN_END;
    }
    return end;
}

/* A raw string keeps its backslashes and line ends, so it is spelt from the text as written. */
static const char *spell(Lexer *lexer, TokenKind kind, const char *start, const char *end)
{
    if (kind != TOKEN_STRING || *start == '"' || strchr(start, '"')[-1] != 'R')
        return spellings_intern(lexer->spellings, start, (size_t)(end - start));
    int first = written_offset(lexer, start), last = written_offset(lexer, end - 1);
    return spellings_intern(lexer->spellings, lexer->source->text + first, last + 1U - first);
}

Lexeme lexer_next(Lexer *lexer)
{
    while (lexer_at_line_end(lexer) && *lexer->cursor) {
        lexer->cursor++;
        lexer->starts_line = lexer->follows_space = true;
    }
    Lexeme lexeme = {.is_system = lexer->source->is_system};
    Token *token = &lexeme.token;
    const char *start = lexer->cursor, *end = scan_token(start, &lexeme);
    /* In `"text"_km`, the suffix belongs to the literal [lex.ext], and is no macro. */
    if (*start == '_' && start[1] != '_' && start > lexer->text && start[-1] == '"')
        lexeme.role = LEXEME_FINAL;
    token->span = span_at(lexer, start, (int)(end - start));
    token->text = spell(lexer, token->kind, start, end);
    token->follows_space = lexer->follows_space;
    token->starts_line = lexer->starts_line;
    lexer->cursor = end;
    lexer->follows_space = lexer->starts_line = false;
    return lexeme;
}

bool lexeme_from_text(Spellings *spellings, const char *text, Lexeme *lexeme)
{
    lexeme->role = LEXEME_PLAIN;
    const char *end = scan_token(text, lexeme);
    lexeme->token.text = spellings_intern(spellings, text, strlen(text));
    return !*end && lexeme->role == LEXEME_PLAIN;
}
