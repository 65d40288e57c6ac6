/* Chooses the language, and reads the part of the PO format that our catalogues use. */
#include "lesson/translation.h"

#include "base/characters.h"
#include "base/utf8.h"
#include "platform/data.h"
#include "platform/file.h"

/* Those that the interface is translated into. */
static const char *const languages[] = {"zh"};

typedef struct {
    Phrases *phrases;
    Text english, translated;
    Text *open; /* Where quoted lines go. */
} Entries;

const char *language_at(int index)
{
    return index < COUNT_OF(languages) ? languages[index] : NULL;
}

static char *path_beside(const char *lua_path, const char *language)
{
    int stem = (int)(strlen(lua_path) - (string_ends_with(lua_path, ".lua") ? strlen(".lua") : 0));
    return string_format("%.*s.%s.po", stem, lua_path, language);
}

bool translation_exists(const char *lua_path, const char *language)
{
    char *path = path_beside(lua_path, language), *folder = path_folder(lua_path);
    bool exists = path_is_inside(path, folder); /* It could be a link to anywhere. */
    free(folder);
    free(path);
    return exists;
}

static const char *locale_name(void)
{
    static const char *const variables[] = {"LC_ALL", "LC_MESSAGES", "LANG"};
    for (int i = 0; i < COUNT_OF(variables); i++) {
        const char *name = getenv(variables[i]);
        if (name && *name)
            return name;
    }
    return "en";
}

/* "zh" and "zh_CN.UTF-8" both name "zh". */
static bool names_language(const char *name, const char *language)
{
    return string_starts_with(name, language) && strchr("_-.", name[strlen(language)]);
}

const char *language_choose(const char *chosen, Diagnostics *diagnostics)
{
    for (int i = 0; i < COUNT_OF(languages); i++)
        if (names_language(chosen ? chosen : locale_name(), languages[i]))
            return languages[i];
    if (!chosen || names_language(chosen, "en"))
        return NULL;
    const char *known = "en";
    for (int i = 0; i < COUNT_OF(languages); i++)
        known = arena_format(&diagnostics->arena, "%s, %s", known, languages[i]);
    report_error(diagnostics, NO_SPAN, "there is no language '%s'; there are: %s", chosen, known);
    return NULL;
}

static void close_entry(Entries *entries)
{
    Arena *arena = &entries->phrases->arena;
    Map *map =
        entries->translated.length ? &entries->phrases->translations : &entries->phrases->blanks;
    if (entries->english.length)
        map_put(arena, map, arena_string(arena, text_string(&entries->english)),
                arena_string(arena, text_string(&entries->translated)));
    text_truncate(&entries->english, 0);
    text_truncate(&entries->translated, 0);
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

static bool read_line(Entries *entries, const char *line)
{
    line = after_blanks(line);
    if (strchr("#\n", *line))
        return true;
    if (string_starts_with(line, "msgid")) {
        close_entry(entries);
        entries->open = &entries->english;
        line += strlen("msgid");
    } else if (string_starts_with(line, "msgstr")) {
        entries->open = &entries->translated;
        line += strlen("msgstr");
    }
    return read_quoted(after_blanks(line), entries->open);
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
    Text advice = {0};
    if (character_replacement(stray) == '"')
        character_advise(stray, &advice);
    else
        text_append(&advice, "expected msgid \"...\", msgstr \"...\" or a further line in double "
                             "quotes; a quote inside the text is written \\\"");
    report_error(diagnostics, (Span){source, number}, "%s", text_string(&advice));
    text_free(&advice);
}

static bool read_entries(Phrases *phrases, const Source *source, Diagnostics *diagnostics)
{
    Entries entries = {phrases};
    int line = 1, length;
    while (line <= source_line_count(source) &&
           read_line(&entries, source_line(source, line, &length)))
        line++;
    close_entry(&entries);
    text_free(&entries.english);
    text_free(&entries.translated);
    if (line > source_line_count(source))
        return true;
    report_line(source, line, diagnostics);
    return false;
}

/* Frees `path`. */
static Phrases *load(char *path, bool may_be_read, Diagnostics *diagnostics)
{
    Phrases *phrases = allocate(sizeof *phrases);
    Text text = {0};
    const char *problem = may_be_read && path_is_file(path) ? file_read_text(path, &text) : NULL;
    problem = problem && !string_equal(problem, FILE_IS_EMPTY) ? problem : NULL;
    if (problem)
        report_error(diagnostics, NO_SPAN, "'%s' %s", path, problem);
    const Source *source = source_new(&phrases->arena, path, text_string(&text));
    text_free(&text);
    free(path);
    if (!problem && read_entries(phrases, source, diagnostics))
        return phrases;
    phrases_free(phrases);
    return NULL;
}

Phrases *phrases_of_interface(const char *language, Diagnostics *diagnostics)
{
    if (!language)
        return NULL;
    char *folder = data_path("assets/translations");
    char *path = string_format("%s/%s.po", folder, language);
    free(folder);
    return load(path, true, diagnostics);
}

Phrases *phrases_beside(const char *lua_path, const char *language, Diagnostics *diagnostics)
{
    if (!language)
        return NULL;
    return load(path_beside(lua_path, language), translation_exists(lua_path, language),
                diagnostics);
}

bool phrases_newly_lack(Phrases *phrases, const char *english)
{
    if (!phrases || map_get(&phrases->translations, english))
        return false;
    char *kept = arena_string(&phrases->arena, english);
    map_put(&phrases->arena, &phrases->translations, kept, kept);
    return true;
}

void phrases_free(Phrases *phrases)
{
    if (phrases)
        arena_free(&phrases->arena);
    free(phrases);
}

void translation_append_entry(const char *english, Text *out)
{
    text_append(out, "msgid \"");
    for (; *english; english++) {
        if (strchr("\"\\\n", *english))
            text_append(out, "\\");
        text_append_bytes(out, *english == '\n' ? "n" : english, 1);
    }
    text_append(out, "\"\nmsgstr \"\"\n\n");
}
