/* Takes the clues from a lesson's texts. A sketch is a MinHash with one permutation: the hashes of
 * all runs of four characters are dealt into buckets, and each bucket keeps its least. */
#include "lesson/outline.h"

#include "base/map.h"
#include "base/text.h"
#include "platform/data.h"
#include "platform/file.h"

#include <ctype.h>

/* For the parts of a file's name, so that the whole fits a notice in a narrow window. */
enum { MAX_FOLDER_BYTES = 10, MAX_WORDS_BYTES = 20 };

static uint64_t hash_string(uint64_t hash, const char *string)
{
    return hash_bytes(hash, string, strlen(string) + 1);
}

Fingerprint fingerprint_of_prose(const char *prose)
{
    Fingerprint print = {0};
    uint32_t run = 0, least[SKETCH_BYTES] = {0};
    for (const char *at = prose; *at; at++) {
        if ((unsigned char)*at <= ' ')
            continue;
        run = run << 8 | (unsigned char)*at;
        uint64_t mixed = run * HASH_MULTIPLIER;
        mixed = (mixed ^ mixed >> 32) * HASH_MULTIPLIER;
        print.hash = (print.hash ^ print.hash >> 32 ^ mixed) * HASH_MULTIPLIER;
        uint32_t value = (uint32_t)(mixed >> 16), *bucket = &least[(mixed >> 48) % SKETCH_BYTES];
        if (*bucket == 0 || value < *bucket)
            *bucket = value;
    }
    for (int i = 0; i < SKETCH_BYTES; i++)
        print.sketch[i] = least[i] ? (uint8_t)(1 + least[i] % UINT8_MAX) : 0;
    return print;
}

/* The caller frees it. */
static char *without_comments(const char *code)
{
    Text bare = {0};
    while (*code) {
        size_t length = 1 + strcspn(code + 1, "/");
        if (string_starts_with(code, "//")) {
            length = strcspn(code, "\n");
        } else if (string_starts_with(code, "/*")) {
            const char *end = strstr(code + 2, "*/");
            length = end ? (size_t)(end + 2 - code) : strlen(code);
            text_append(&bare, " ");
        } else {
            text_append_bytes(&bare, code, length);
        }
        code += length;
    }
    return text_take(&bare);
}

Fingerprint fingerprint_of_code(const char *code, const char *variant)
{
    char *bare = without_comments(code);
    Fingerprint print = fingerprint_of_prose(bare);
    free(bare);
    print.hash = *variant ? hash_string(print.hash, variant) : print.hash;
    return print;
}

int fingerprint_percent_shared(const Fingerprint *a, const Fingerprint *b)
{
    int used = 0, shared = 0;
    for (int i = 0; i < SKETCH_BYTES; i++) {
        used += a->sketch[i] || b->sketch[i];
        shared += a->sketch[i] && a->sketch[i] == b->sketch[i];
    }
    return used ? 100 * shared / used : 0;
}

static bool is_in_word(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || (unsigned char)byte >= 0x80;
}

/* An answer may be half written, so this does not ask the compiler. A kernel's name is the first
 * word after __global__ that has a bracket behind it, and is no attribute like __launch_bounds__.
 */
const char *kernel_names(Arena *arena, const char *code)
{
    char *bare = without_comments(code);
    Text names = {0};
    bool is_wanted = false;
    for (const char *word = bare, *end; *word; word = MAXIMUM(end, word + 1)) {
        for (end = word; is_in_word(*end);)
            end++;
        is_wanted |= string_starts_with(word, "__global__");
        if (is_wanted && end > word && end[strspn(end, " \t\n")] == '(' &&
            !string_starts_with(word, "__")) {
            text_format(&names, "%.*s ", (int)(end - word), word);
            is_wanted = false;
        }
    }
    const char *kept = arena_string(arena, text_string(&names));
    text_free(&names);
    free(bare);
    return kept;
}

uint64_t step_clues_hash(const StepClues *step)
{
    uint64_t numbers[] = {step->is_challenge, step->prose.hash, step->starter.hash,
                          step->solution.hash, step->terms};
    uint64_t hash = hash_bytes(HASH_SEED, numbers, sizeof numbers);
    return hash_string(hash_string(hash_string(hash, step->id), step->title), step->kernels);
}

StepClues step_clues_copy(Arena *arena, StepClues step)
{
    step.id = arena_string(arena, step.id);
    step.title = arena_string(arena, step.title);
    step.kernels = arena_string(arena, step.kernels);
    return step;
}

const char *place_of_lesson(Arena *arena, const char *path)
{
    char *lessons = data_path("lessons");
    char *bundled = path_resolve(lessons), *real = path_resolve(path);
    const char *place = real ? real : path;
    size_t length = strlen(place);
    if (bundled && string_starts_with(place, bundled) && place[strlen(bundled)] == '/') {
        place += strlen(bundled) + 1;
        length = strlen(place) - (string_ends_with(place, ".lua") ? strlen(".lua") : 0);
    }
    place = arena_substring(arena, place, length);
    free(real);
    free(bundled);
    free(lessons);
    return place;
}

bool place_is_bundled(const char *place)
{
    return *place != '/';
}

void outline_number_twins(Arena *arena, Outline *outline)
{
    Map counts = {0};
    int **count_of = arena_array(arena, int *, outline->steps.count);
    for (int i = 0; i < outline->steps.count; i++) {
        StepClues *step = &outline->steps.items[i];
        const char *key = arena_format(arena, "%llx", (unsigned long long)step_clues_hash(step));
        if (!map_get(&counts, key))
            map_put(arena, &counts, key, arena_new(arena, int));
        count_of[i] = map_get(&counts, key);
        step->twin = (*count_of[i])++;
    }
    for (int i = 0; i < outline->steps.count; i++)
        outline->steps.items[i].twin_count = *count_of[i];
}

Outline outline_copy(Arena *arena, const Outline *outline)
{
    Outline copy = {.place = arena_string(arena, outline->place),
                    .name = arena_string(arena, outline->name),
                    .title = arena_string(arena, outline->title)};
    array_each (step, &outline->steps)
        arena_push(arena, &copy.steps, step_clues_copy(arena, *step));
    return copy;
}

/* Appends the first words in lower case, with a hyphen before each. */
static void append_slug(Text *name, const char *words, size_t most)
{
    size_t start = name->length;
    while (*words) {
        size_t length = 0, used = name->length - start;
        while (is_in_word(words[length]))
            length++;
        if (used > 0 && used + length > most)
            return;
        size_t kept = MINIMUM(length, most);
        while (kept > 0 && (words[kept] & 0xc0) == 0x80) /* Within a character of UTF-8. */
            kept--;
        if (kept > 0 && name->length > 0)
            text_append(name, "-");
        for (size_t i = 0; i < kept; i++)
            text_format(name, "%c", words[i] & 0x80 ? words[i] : tolower(words[i]));
        words += MAXIMUM(length, 1);
    }
}

/* The name depends only on the lesson, so the file is found even where no progress was saved. The
 * tag keeps lessons of one name apart. */
char *outline_work_name(const Outline *outline, int step)
{
    const StepClues *clues = &outline->steps.items[step];
    bool is_own = !place_is_bundled(outline->place);
    Text name = {0};
    char *folder = path_folder(outline->place);
    append_slug(&name, path_name(folder), MAX_FOLDER_BYTES);
    free(folder);
    append_slug(&name, outline->name, MAX_WORDS_BYTES);
    const char *colon = strstr(clues->title, ": "); /* As after "Challenge". */
    append_slug(&name, *clues->id ? clues->id : colon ? colon : clues->title, MAX_WORDS_BYTES);
    if (is_own) {
        uint64_t tag = hash_string(step_clues_hash(clues) + (uint64_t)clues->twin, outline->place);
        text_format(&name, "-%05x", (unsigned)(tag * HASH_MULTIPLIER >> 44));
    }
    return text_take(&name);
}
