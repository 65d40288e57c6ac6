/* Reads the part of the format that our catalogues use: comments, msgid and msgstr, each of which
 * may go on in further quoted lines. */
#include "base/po.h"

#include "base/characters.h"
#include "base/utf8.h"

typedef struct {
    Phrases *phrases;
    Text english, translated;
    Text *open; /* Where quoted lines go. */
} PoReader;

static void close_entry(PoReader *reader)
{
    Arena *arena = &reader->phrases->arena;
    Map *map =
        reader->translated.length ? &reader->phrases->translations : &reader->phrases->blanks;
    if (reader->english.length)
        map_put(arena, map, arena_string(arena, text_string(&reader->english)),
                arena_string(arena, text_string(&reader->translated)));
    text_truncate(&reader->english, 0);
    text_truncate(&reader->translated, 0);
}

static const char *after_blanks(const char *at)
{
    for (const char *next = at; *next && character_is_blank(utf8_next(&next));)
        at = next;
    return at;
}

static bool read_quoted(const char *at, Text *out)
{
    if (!out || *at++ != '"')
        return false;
    for (; *at != '"'; at++) {
        bool is_escaped = *at == '\\';
        at += is_escaped;
        if (!*at || *at == '\n')
            return false;
        text_append_bytes(out, is_escaped && *at == 'n' ? "\n" : at, 1);
    }
    return strchr("\n", *after_blanks(at + 1));
}

static bool read_line(PoReader *reader, const char *line)
{
    line = after_blanks(line);
    if (strchr("#\n", *line))
        return true;
    if (string_starts_with(line, "msgid")) {
        close_entry(reader);
        reader->open = &reader->english;
        line += strlen("msgid");
    } else if (string_starts_with(line, "msgstr")) {
        reader->open = &reader->translated;
        line += strlen("msgstr");
    }
    return read_quoted(after_blanks(line), reader->open);
}

static void report_line(const Source *source, int number, Diagnostics *diagnostics)
{
    int length;
    const char *line = source_line(source, number, &length), *end = line + length;
    /* Curly quotes are at home inside the text, but not around it. */
    uint32_t first = 0, last = 0;
    for (const char *at = line; at < end;) {
        uint32_t character = utf8_next(&at);
        if (character_is_blank(character))
            continue;
        first = !first && (character == '"' || character >= 0x80) ? character : first;
        last = character;
    }
    uint32_t stray = character_replacement(first) == '"' ? first : last;
    Span span = {.source = source, .line = number};
    if (character_replacement(stray) == '"')
        report_error(diagnostics, span, "%p", character_advice(&diagnostics->arena, stray));
    else
        report_error(diagnostics, span,
                     "expected msgid \"...\", msgstr \"...\" or a further line in double "
                     "quotes; a quote inside the text is written \\\"");
}

bool po_read(Phrases *phrases, const Source *source, Diagnostics *diagnostics)
{
    PoReader reader = {.phrases = phrases};
    int line = 1, length;
    while (line <= source_line_count(source) &&
           read_line(&reader, source_line(source, line, &length)))
        line++;
    close_entry(&reader);
    text_free(&reader.english);
    text_free(&reader.translated);
    if (line > source_line_count(source))
        return true;
    report_line(source, line, diagnostics);
    return false;
}

void po_append_entry(const char *english, Text *out)
{
    text_append(out, "msgid \"");
    for (; *english; english++) {
        if (strchr("\"\\\n", *english))
            text_append(out, "\\");
        text_append_bytes(out, *english == '\n' ? "n" : english, 1);
    }
    text_append(out, "\"\nmsgstr \"\"\n\n");
}
