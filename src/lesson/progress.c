/* Progress is a text file: a line that gives the version, then a line for each lesson,
 *
 *     CHECKSUM ORDER FINISHED STEP SOLVED ID
 *
 * Saving takes a lock, merges in what is on disk and replaces the file whole, so two instances keep
 * each other's work. There are two copies and each line is checked, so damage to one loses nothing.
 */
#include "lesson/progress.h"

#include "base/arena.h"
#include "platform/environment.h"
#include "platform/file.h"

#include <inttypes.h>

#define HEADING "warpstep progress "

enum { FORMAT_VERSION = 1, COPIES = 2, MAX_FILE_BYTES = 8 << 20, CHECKSUM_DIGITS = 8 };

typedef struct {
    const char *id;
    int64_t order; /* Higher for what was noted later. */
    LessonProgress state;
} ProgressRecord;

struct Progress {
    Arena arena;
    const char *folder, *paths[COPIES];
    ARRAY(ProgressRecord) records;
    bool is_from_newer_version; /* Which we would damage by writing. */
    bool is_off;
};

static ProgressRecord *find(const Progress *progress, const char *id)
{
    array_each (record, &progress->records)
        if (string_equal(record->id, id))
            return record;
    return NULL;
}

static const ProgressRecord *latest(const Progress *progress)
{
    const ProgressRecord *best = NULL;
    array_each (record, &progress->records)
        if (!best || record->order > best->order)
            best = record;
    return best;
}

static void merge(Progress *progress, ProgressRecord news)
{
    ProgressRecord *known = find(progress, news.id);
    if (!known) {
        news.id = arena_string(&progress->arena, news.id);
        arena_push(&progress->arena, &progress->records, news);
        return;
    }
    known->state.is_finished |= news.state.is_finished;
    known->state.solved |= news.state.solved;
    if (news.order > known->order) {
        known->order = news.order;
        known->state.step = news.state.step;
    }
}

static uint32_t checksum(const char *fields)
{
    return (uint32_t)hash_bytes(HASH_SEED, fields, strlen(fields));
}

static void read_line(Progress *progress, const char *line)
{
    if (string_starts_with(line, HEADING)) {
        progress->is_from_newer_version |=
            strtol(line + strlen(HEADING), NULL, 10) > FORMAT_VERSION;
        return;
    }
    char *rest;
    uint32_t expected = (uint32_t)strtoul(line, &rest, 16);
    if (rest != line + CHECKSUM_DIGITS || *rest != ' ' || checksum(rest + 1) != expected)
        return;
    long long order = strtoll(rest, &rest, 10);
    order = CLAMP(order, 0, INT64_MAX / 2); /* Later notes need room above it. */
    bool is_finished = strtol(rest, &rest, 10) != 0;
    long step = strtol(rest, &rest, 10);
    uint64_t solved = strtoull(rest, &rest, 10);
    if (*rest == ' ' && step >= 0 && step <= INT16_MAX)
        merge(progress, (ProgressRecord){.id = rest + 1,
                                         .order = order,
                                         .state = {.is_started = true,
                                                   .is_finished = is_finished,
                                                   .step = (int)step,
                                                   .solved = solved}});
}

static void read_copies(Progress *progress)
{
    for (int i = 0; i < COPIES; i++) {
        /* Reading a pipe that stood in its place might never end. */
        Text text = {0};
        if (path_is_file(progress->paths[i]))
            file_read(progress->paths[i], MAX_FILE_BYTES, &text);
        /* A damaged file may hold zero bytes, which end a line here too. */
        for (size_t start = 0, length; start < text.length; start += length + 1) {
            length = strcspn(text.bytes + start, "\n");
            text.bytes[start + length] = '\0';
            read_line(progress, text.bytes + start);
        }
        text_free(&text);
    }
}

static bool write_copies(const Progress *progress)
{
    Text text = {0};
    text_format(&text, HEADING "%d\n", FORMAT_VERSION);
    array_each (record, &progress->records) {
        char *fields = string_format("%" PRId64 " %d %d %" PRIu64 " %s", record->order,
                                     record->state.is_finished, record->state.step,
                                     record->state.solved, record->id);
        text_format(&text, "%08" PRIx32 " %s\n", checksum(fields), fields);
        free(fields);
    }
    bool is_saved = true;
    for (int i = 0; i < COPIES; i++)
        is_saved &= file_replace(progress->paths[i], text.bytes, text.length);
    text_free(&text);
    return is_saved;
}

Progress *progress_open(const char *course)
{
    Progress *progress = allocate(sizeof *progress);
    Arena *arena = &progress->arena;
    char *whole = course ? path_resolve(course) : NULL;
    const char *name =
        whole ? arena_format(arena, "progress-%08" PRIx32, checksum(whole)) : "progress";
    free(whole);
    char *folder = state_folder();
    progress->folder = arena_string(arena, folder);
    free(folder);
    progress->paths[0] = arena_format(arena, "%s/%s", progress->folder, name);
    progress->paths[1] = arena_format(arena, "%s/%s.copy", progress->folder, name);
    read_copies(progress);
    return progress;
}

void progress_free(Progress *progress)
{
    arena_free(&progress->arena);
    free(progress);
}

LessonProgress progress_of(const Progress *progress, const char *id)
{
    const ProgressRecord *record = find(progress, id);
    return record ? record->state : (LessonProgress){0};
}

const char *progress_latest(const Progress *progress)
{
    const ProgressRecord *record = latest(progress);
    return record ? record->id : NULL;
}

const char *progress_folder(const Progress *progress)
{
    return progress->folder;
}

/* NONE where nothing can be saved. A relative folder means that the user has no home. */
static int take_lock(const Progress *progress)
{
    if (progress->is_off || *progress->folder != '/' || !folder_make(progress->folder))
        return NONE;
    char *path = string_format("%s/lock", progress->folder);
    int lock = file_lock(path);
    free(path);
    return lock;
}

uint64_t progress_step_bit(int step)
{
    return step < 64 ? UINT64_C(1) << step : 0;
}

bool progress_note(Progress *progress, const char *id, LessonProgress news)
{
    int lock = take_lock(progress);
    read_copies(progress);
    const ProgressRecord *last = latest(progress);
    news.is_started = true;
    news.step = news.is_finished ? 0 : news.step;
    merge(progress, (ProgressRecord){.id = id, .order = last ? last->order + 1 : 1, .state = news});

    bool was_off = progress->is_off;
    progress->is_off = lock == NONE || progress->is_from_newer_version || !write_copies(progress);
    file_unlock(lock);
    return was_off || !progress->is_off;
}
