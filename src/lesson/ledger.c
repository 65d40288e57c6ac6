/* Each line has a checksum, so damage costs only the step or the lesson that it touches.
 * Reading merges: what is finished or solved stays so, and of two positions the later one holds. */
#include "lesson/ledger.h"

#include <inttypes.h>

#define HEADING "warpstep progress "

/* In a string, each of the first is written as a backslash and the second. */
static const char escaped[] = "\\\t\n\r", escapes[] = "\\tnr";

enum { CHECKSUM_DIGITS = 8 };

/* The fields of a line that are still to be read. */
typedef struct {
    char *rest;
    bool is_over, is_bad;
} Fields;

typedef struct {
    Ledger *ledger;
    LessonRecord *lesson; /* Of the last "lesson" line. */
    bool is_news;         /* That line was no older than what we had. */
    bool has_ended;
} Reader;

uint32_t ledger_checksum(const char *string)
{
    return (uint32_t)hash_bytes(HASH_SEED, string, strlen(string));
}

LessonRecord *ledger_lesson_at(const Ledger *ledger, const char *place)
{
    LessonRecord *latest = NULL;
    array_each (lesson, &ledger->lessons)
        if (!(*lesson)->is_displaced && string_equal((*lesson)->place, place) &&
            (!latest || (*lesson)->order > latest->order))
            latest = *lesson;
    return latest;
}

static LessonRecord *lesson_with_key(const Ledger *ledger, uint64_t key)
{
    array_each (lesson, &ledger->lessons)
        if ((*lesson)->key == key)
            return *lesson;
    return NULL;
}

static StepRecord *step_with_key(const LessonRecord *lesson, uint64_t key)
{
    array_each (step, &lesson->steps)
        if (step->key == key)
            return step;
    return NULL;
}

static LessonRecord *push_lesson(Ledger *ledger, LessonRecord record)
{
    arena_push(&ledger->arena, &ledger->lessons,
               arena_copy(&ledger->arena, &record, sizeof record));
    return *array_last(&ledger->lessons);
}

/* Keys follow from the clues, so that two copies of warpstep that cannot save choose the same. */
LessonRecord *ledger_add_lesson(Ledger *ledger, const Outline *outline)
{
    uint64_t key = hash_bytes(HASH_SEED, outline->place, strlen(outline->place));
    array_each (step, &outline->steps)
        key = key * HASH_MULTIPLIER + step_clues_hash(step);
    while (lesson_with_key(ledger, key))
        key++;
    return push_lesson(ledger, (LessonRecord){.key = key, .place = "", .title = ""});
}

StepRecord *ledger_add_step(Ledger *ledger, LessonRecord *lesson, const StepClues *clues)
{
    StepRecord step = {.key = step_clues_hash(clues) + (uint64_t)clues->twin,
                       .number = NONE,
                       .file = "",
                       .clues = step_clues_copy(&ledger->arena, *clues)};
    while (step_with_key(lesson, step.key))
        step.key++;
    arena_push(&ledger->arena, &lesson->steps, step);
    return array_last(&lesson->steps);
}

StepRecord *step_record_at(const LessonRecord *lesson, int number)
{
    array_each (step, &lesson->steps)
        if (step->number == number && number != NONE)
            return step;
    return NULL;
}

bool step_record_has_work(const StepRecord *step)
{
    return step->is_solved || *step->file;
}

bool ledger_owns_file(const Ledger *ledger, const char *file)
{
    array_each (lesson, &ledger->lessons)
        array_each (step, &(*lesson)->steps)
            if (string_equal(step->file, file))
                return true;
    return false;
}

int64_t ledger_last_order(const Ledger *ledger)
{
    int64_t last = 0;
    array_each (lesson, &ledger->lessons)
        last = MAXIMUM(last, (*lesson)->order);
    array_each (old, &ledger->old)
        last = MAXIMUM(last, old->order);
    return last;
}

static char *next_field(Fields *fields, const char *separator)
{
    char *field = fields->rest, *end = field + strcspn(field, separator);
    fields->is_bad |= fields->is_over;
    fields->is_over = !*end;
    fields->rest = *end ? end + 1 : end;
    *end = '\0';
    return field;
}

static uint64_t parse_number(Fields *fields, const char *digits, int base, uint64_t most)
{
    char *end;
    uint64_t value = strtoull(digits, &end, base);
    fields->is_bad |= end == digits || *end || value > most;
    return MINIMUM(value, most);
}

static uint64_t read_hash(Fields *fields)
{
    return parse_number(fields, next_field(fields, "\t"), 16, UINT64_MAX);
}

static int read_count(Fields *fields)
{
    return (int)parse_number(fields, next_field(fields, "\t"), 10, INT32_MAX / 2);
}

/* Later notes need room above it. */
static int64_t read_order(Fields *fields, const char *separator)
{
    uint64_t order = parse_number(fields, next_field(fields, separator), 10, UINT64_MAX);
    return (int64_t)MINIMUM(order, (uint64_t)INT64_MAX / 2);
}

static const char *read_string(Fields *fields, Arena *arena)
{
    char *field = next_field(fields, "\t"), *to = field;
    for (const char *from = field; *from; from++) {
        const char *escape = *from == '\\' && from[1] ? strchr(escapes, *++from) : NULL;
        *to++ = *(escape ? &escaped[escape - escapes] : from);
    }
    return arena_substring(arena, field, (size_t)(to - field));
}

static Fingerprint read_fingerprint(Fields *fields)
{
    Fingerprint print = {.hash = read_hash(fields)};
    const char *digits = next_field(fields, "\t");
    fields->is_bad |= strlen(digits) != (print.hash ? 2 * SKETCH_BYTES : 0);
    for (int i = 0; print.hash && !fields->is_bad && i < SKETCH_BYTES; i++, digits += 2)
        print.sketch[i] =
            (uint8_t)parse_number(fields, (char[]){digits[0], digits[1], 0}, 16, UINT8_MAX);
    return print;
}

static void read_lesson(Reader *reader, Fields *fields)
{
    Arena *arena = &reader->ledger->arena;
    LessonRecord news = {.key = read_hash(fields)};
    news.order = read_order(fields, "\t");
    news.is_finished = read_count(fields);
    news.is_displaced = read_count(fields);
    news.step = read_count(fields);
    news.place = read_string(fields, arena);
    news.title = read_string(fields, arena);
    if (fields->is_bad)
        return;
    LessonRecord *known = lesson_with_key(reader->ledger, news.key);
    reader->lesson = known = known ? known : push_lesson(reader->ledger, news);
    reader->is_news = news.order >= known->order;
    known->is_finished = news.is_finished |= known->is_finished;
    if (!reader->is_news)
        return;
    news.steps = known->steps;
    *known = news;
    array_each (step, &known->steps)
        step->number = NONE;
}

static void read_step(Reader *reader, Fields *fields)
{
    Arena *arena = &reader->ledger->arena;
    uint64_t lesson_key = read_hash(fields);
    StepRecord news = {.key = read_hash(fields)};
    news.number = read_count(fields) - 1;
    news.is_solved = read_count(fields);
    news.file = read_string(fields, arena);
    news.clues.is_challenge = read_count(fields);
    news.clues.id = read_string(fields, arena);
    news.clues.title = read_string(fields, arena);
    news.clues.kernels = read_string(fields, arena);
    news.clues.twin = read_count(fields);
    news.clues.twin_count = read_count(fields);
    news.clues.terms = read_hash(fields);
    news.clues.prose = read_fingerprint(fields);
    news.clues.starter = read_fingerprint(fields);
    news.clues.solution = read_fingerprint(fields);
    fields->is_bad |=
        !reader->lesson || reader->lesson->key != lesson_key || strchr(news.file, '/');
    if (fields->is_bad)
        return;
    StepRecord *known = step_with_key(reader->lesson, news.key);
    if (!known) {
        news.number = reader->is_news ? news.number : NONE;
        arena_push(arena, &reader->lesson->steps, news);
        return;
    }
    known->is_solved = news.is_solved |= known->is_solved;
    known->file = news.file = *news.file ? news.file : known->file;
    if (reader->is_news)
        *known = news;
}

static void merge_old(Ledger *ledger, OldRecord news)
{
    array_each (known, &ledger->old) {
        if (known->course != news.course || !string_equal(known->name, news.name))
            continue;
        known->is_finished |= news.is_finished;
        known->is_taken |= news.is_taken;
        known->solved |= news.solved;
        known->step = news.order > known->order ? news.step : known->step;
        known->order = MAXIMUM(known->order, news.order);
        return;
    }
    arena_push(&ledger->arena, &ledger->old, news);
}

/* ORDER FINISHED STEP SOLVED, which both formats have. */
static OldRecord read_old_state(Fields *fields, const char *separator)
{
    OldRecord old = {.order = read_order(fields, separator)};
    old.is_finished = parse_number(fields, next_field(fields, separator), 10, 1);
    old.step = (int)parse_number(fields, next_field(fields, separator), 10, INT16_MAX);
    old.solved = parse_number(fields, next_field(fields, separator), 10, UINT64_MAX);
    return old;
}

static void read_old(Ledger *ledger, Fields *fields)
{
    OldRecord old = read_old_state(fields, "\t");
    old.course = (uint32_t)read_hash(fields);
    old.is_taken = read_count(fields);
    old.name = read_string(fields, &ledger->arena);
    if (!fields->is_bad)
        merge_old(ledger, old);
}

static void read_format_1(Ledger *ledger, Fields *fields, uint32_t course)
{
    OldRecord old = read_old_state(fields, " ");
    old.course = course;
    old.name = arena_string(&ledger->arena, next_field(fields, ""));
    if (!fields->is_bad)
        merge_old(ledger, old);
}

static bool read_line(Reader *reader, char *line, uint32_t course)
{
    char *rest;
    uint32_t expected = (uint32_t)strtoul(line, &rest, 16);
    if (rest != line + CHECKSUM_DIGITS || *rest != ' ' || ledger_checksum(rest + 1) != expected)
        return false;
    Fields fields = {.rest = rest + 1};
    const char *kind = strspn(fields.rest, "0123456789") > 0 ? NULL : next_field(&fields, "\t");
    if (!kind)
        read_format_1(reader->ledger, &fields, course);
    else if (string_equal(kind, "lesson"))
        read_lesson(reader, &fields);
    else if (string_equal(kind, "step"))
        read_step(reader, &fields);
    else if (string_equal(kind, "old"))
        read_old(reader->ledger, &fields);
    else if (string_equal(kind, "end"))
        reader->has_ended = true;
    else
        return false;
    return !fields.is_bad;
}

LedgerReading ledger_read(Ledger *ledger, const Text *text, uint32_t course)
{
    LedgerReading reading = {0};
    if (string_starts_with(text_string(text), HEADING))
        reading.version = strtol(text->bytes + strlen(HEADING), NULL, 10);
    if (reading.version > LEDGER_VERSION)
        return reading;
    Reader reader = {.ledger = ledger};
    /* A damaged file may hold zero bytes, which end a line here too. */
    for (size_t start = 0, length; start < text->length; start += length + 1) {
        length = strcspn(text->bytes + start, "\n");
        char *line = string_format("%.*s", (int)length, text->bytes + start);
        if (start > 0 || reading.version == 0)
            reading.is_damaged |= !read_line(&reader, line, course);
        free(line);
    }
    reading.is_damaged |=
        reading.version < 1 || (reading.version == LEDGER_VERSION && !reader.has_ended);
    return reading;
}

static void write_string(Text *line, const char *string)
{
    text_append(line, "\t");
    while (*string) {
        size_t plain = strcspn(string, escaped);
        text_append_bytes(line, string, plain);
        string += plain;
        if (*string)
            text_format(line, "\\%c", escapes[strchr(escaped, *string++) - escaped]);
    }
}

static void write_fingerprint(Text *line, const Fingerprint *print)
{
    static const char digits[] = "0123456789abcdef";
    text_format(line, "\t%" PRIx64 "\t", print->hash);
    for (int i = 0; print->hash && i < SKETCH_BYTES; i++)
        text_append_bytes(
            line, (char[]){digits[print->sketch[i] >> 4], digits[print->sketch[i] & 15]}, 2);
}

/* Leaves `line` empty. */
static void end_line(Text *out, Text *line)
{
    text_format(out, "%08" PRIx32 " %s\n", ledger_checksum(line->bytes), line->bytes);
    text_truncate(line, 0);
}

static void write_step(Text *line, const LessonRecord *lesson, const StepRecord *step)
{
    const StepClues *clues = &step->clues;
    text_format(line, "step\t%" PRIx64 "\t%" PRIx64 "\t%d\t%d", lesson->key, step->key,
                step->number + 1, step->is_solved);
    write_string(line, step->file);
    text_format(line, "\t%d", clues->is_challenge);
    write_string(line, clues->id);
    write_string(line, clues->title);
    write_string(line, clues->kernels);
    text_format(line, "\t%d\t%d\t%" PRIx64, clues->twin, clues->twin_count, clues->terms);
    write_fingerprint(line, &clues->prose);
    write_fingerprint(line, &clues->starter);
    write_fingerprint(line, &clues->solution);
}

void ledger_write(const Ledger *ledger, Text *out)
{
    Text line = {0};
    text_format(out, HEADING "%d\n", LEDGER_VERSION);
    array_each (each, &ledger->lessons) {
        const LessonRecord *lesson = *each;
        text_format(&line, "lesson\t%" PRIx64 "\t%" PRId64 "\t%d\t%d\t%d", lesson->key,
                    lesson->order, lesson->is_finished, lesson->is_displaced, lesson->step);
        write_string(&line, lesson->place);
        write_string(&line, lesson->title);
        end_line(out, &line);
        array_each (step, &lesson->steps) {
            write_step(&line, lesson, step);
            end_line(out, &line);
        }
    }
    array_each (old, &ledger->old) {
        text_format(&line, "old\t%" PRId64 "\t%d\t%d\t%" PRIu64 "\t%" PRIx32 "\t%d", old->order,
                    old->is_finished, old->step, old->solved, old->course, old->is_taken);
        write_string(&line, old->name);
        end_line(out, &line);
    }
    text_append(&line, "end");
    end_line(out, &line);
    text_free(&line);
}
