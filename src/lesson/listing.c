/* A lesson's source often holds variants that a run does not use. So it is cut into its top-level
 * declarations, and only those are kept that the launched kernels lead to by name. */
#include "lesson/listing.h"

#include "view/query/call_text.h"

#include <ctype.h>

enum { ELEMENTS_LISTED = 12 };

typedef struct Declaration {
    int first, last; /* Lines. */
    const char *text;
    bool is_used;
} Declaration;

typedef ARRAY(Declaration) Declarations;

static bool is_in_word(char character)
{
    return isalnum((unsigned char)character) || character == '_' ||
           (unsigned char)character >= 0x80;
}

const char *token_end(const char *text)
{
    const char *end = text + 1;
    while (is_in_word(*text) && is_in_word(*end))
        end++;
    return end;
}

bool text_has_word(const char *text, const char *word, size_t length)
{
    for (const char *end; *text; text = end) {
        end = token_end(text);
        if ((size_t)(end - text) == length && memcmp(text, word, length) == 0)
            return true;
    }
    return false;
}

static const char *line_text(const Source *source, int line, Arena *arena)
{
    int length;
    const char *text = source_line(source, line, &length);
    return arena_substring(arena, text, (size_t)length);
}

/* One ends with a directive, a semicolon or a brace that is outside all braces. */
static Declarations split_declarations(const Source *source, Arena *arena)
{
    Declarations all = {0};
    for (int line = 1, first = 0, depth = 0; line <= source_line_count(source); line++) {
        int length;
        const char *text = source_line(source, line, &length), *end = text + length;
        char last = 0;
        for (const char *at = text; at < end && !string_starts_with(at, "//"); at++) {
            depth += (*at == '{') - (*at == '}');
            last = isspace((unsigned char)*at) ? last : *at;
        }
        first = first || !last ? first : line;
        if (!first || depth > 0 || !(last == ';' || last == '}' || (*text == '#' && last != '\\')))
            continue;
        const char *start = source_line(source, first, &length);
        Declaration declaration = {.first = first,
                                   .last = line,
                                   .text = arena_substring(arena, start, (size_t)(end - start))};
        arena_push(arena, &all, declaration);
        first = depth = 0;
    }
    return all;
}

/* Its name is the last word before its parameters, size, value or body. */
static bool is_named_in(const Declaration *declaration, const char *user)
{
    const char *text = declaration->text, *name = NULL;
    bool is_macro = string_starts_with(text, "#define");
    text += is_macro ? strlen("#define") : 0;
    for (; *text && !strchr("([=;{", *text) && !(is_macro && name); text = token_end(text))
        name = is_in_word(*text) ? text : name;
    return name && text_has_word(user, name, (size_t)(token_end(name) - name));
}

static void use_declaration(Declarations *all, Declaration *used)
{
    if (used->is_used)
        return;
    used->is_used = true;
    array_each (other, all)
        if (!other->is_used && !strstr(other->text, "__global__") && is_named_in(other, used->text))
            use_declaration(all, other);
}

/* NULL if no macro has this name. */
static const char *macro_value(const ListingOptions *options, const char *name, size_t length)
{
    for (int i = 0; i < options->define_count; i++)
        if (strncmp(options->defines[i], name, length) == 0 && options->defines[i][length] == '=')
            return options->defines[i] + length + 1;
    return NULL;
}

static const char *keep_text(Text *text, Arena *arena)
{
    const char *kept = arena_string(arena, text_string(text));
    text_free(text);
    return kept;
}

static const char *expand_macros(const ListingOptions *options, const char *text, Arena *arena)
{
    Text expanded = {0};
    for (const char *end; *text; text = end) {
        end = token_end(text);
        const char *value = macro_value(options, text, (size_t)(end - text));
        text_append_bytes(&expanded, value ? value : text,
                          value ? strlen(value) : (size_t)(end - text));
    }
    return keep_text(&expanded, arena);
}

/* Returns the counters of each of the source's lines. The caller frees them. */
static Counters *count_by_line(const History *history, const Program *program, const Source *source)
{
    int count = source_line_count(source) + 1;
    Counters *lines = allocate(sizeof(Counters) * (size_t)count);
    array_each (activity, &history_outcome(history)->activities)
        if (activity->run)
            run_counters_by_line(activity->run, program, source, lines, count);
    return lines;
}

static void list_code(const ListingOptions *options, const Source *source, Listing *listing,
                      Arena *arena)
{
    const SystemOptions *run = system_options(history_system(options->history));
    Declarations all = split_declarations(source, arena);
    array_each (command, &run->script->commands) {
        if (command->kind != COMMAND_LAUNCH)
            continue;
        Span span = run->program->functions.items[command->kernel].span;
        array_each (declaration, &all)
            if (span.source == source && span.line >= declaration->first &&
                span.line <= declaration->last)
                use_declaration(&all, declaration);
    }
    Counters *counters = count_by_line(options->history, run->program, source);
    array_each (declaration, &all) {
        for (int number = declaration->first; declaration->is_used && number <= declaration->last;
             number++) {
            ListingLine line = {.kind = LINE_OF_CODE,
                                .text =
                                    expand_macros(options, line_text(source, number, arena), arena),
                                .number = number,
                                .instructions = counters[number].instructions};
            if (line.text[strspn(line.text, " \t")])
                arena_push(arena, listing, line);
        }
    }
    free(counters);
}

/* Returns `buffer->count` if the rival has no buffer of this name and size with other contents. */
static uint64_t first_other_element(const Buffer *buffer, const Script *rival)
{
    static const uint64_t zero = 0;
    size_t size = buffer->element->size;
    array_each (other, &rival->buffers) {
        if (!string_equal(other->name, buffer->name) || other->count != buffer->count ||
            other->element != buffer->element)
            continue;
        const char *own = buffer->initial, *theirs = other->initial;
        for (uint64_t i = 0; (own || theirs) && i < buffer->count; i++)
            if (memcmp(own ? (const void *)(own + i * size) : &zero,
                       theirs ? (const void *)(theirs + i * size) : &zero, size) != 0)
                return i;
        break;
    }
    return buffer->count;
}

/* What such a buffer holds at first says nothing about what the kernels are given. */
static bool is_copied_into(const Script *script, const char *name)
{
    array_each (command, &script->commands)
        if (command->kind == COMMAND_COPY &&
            string_equal(script->buffers.items[command->to.buffer].name, name))
            return true;
    return false;
}

static void add_host_line(Listing *listing, LineKind kind, Text *text, Arena *arena)
{
    arena_push(arena, listing, (ListingLine){.kind = kind, .text = keep_text(text, arena)});
}

Listing listing_of(const ListingOptions *options, Arena *arena)
{
    const SystemOptions *run = system_options(history_system(options->history));
    const Script *script = run->script;
    assert(script);
    Listing listing = {0};
    array_each (source, &run->program->sources)
        if (!(*source)->is_system)
            list_code(options, *source, &listing, arena);

    Text text = {0};
    array_each (buffer, &script->buffers) {
        if (buffer->symbol == NONE) {
            buffer_allocation_text(script, buffer, &text);
            add_host_line(&listing, LINE_OF_ALLOCATION, &text, arena);
        }
        const Script *rival = system_options(history_system(options->rival))->script;
        uint64_t first = first_other_element(buffer, rival);
        if (first < buffer->count && !is_copied_into(script, buffer->name) &&
            !is_copied_into(rival, buffer->name)) {
            buffer_contents_text(script, buffer, first - first % ELEMENTS_LISTED, ELEMENTS_LISTED,
                                 &text);
            add_host_line(&listing, LINE_OF_DATA, &text, arena);
        }
    }
    array_each (command, &script->commands) {
        command_call_text(script, run->program, command, &text);
        add_host_line(&listing, LINE_OF_CALL, &text, arena);
    }
    return listing;
}
