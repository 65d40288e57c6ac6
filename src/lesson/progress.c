/* Progress is a text file: a line that gives the version, then a line for each lesson,
 *
 *     CHECKSUM ORDER FINISHED STEP SOLVED ID
 *
 * Saving takes a lock, merges in what is on disk and replaces the file whole, so two instances keep
 * each other's work. There are two copies and each line is checked, so damage to one loses nothing.
 */
#include "lesson/progress.h"

#include "base/arena.h"
#include "platform/file.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#define HEADING "warpstep progress "

enum { FORMAT_VERSION = 1, COPIES = 2, MAX_LINE_BYTES = 512, CHECKSUM_DIGITS = 8 };

typedef struct {
    const char *id;
    int64_t order; /* Higher for what was noted later. */
    LessonProgress state;
} Record;

struct Progress {
    Arena arena;
    const char *folder, *paths[COPIES];
    ARRAY(Record) records;
    bool is_from_newer_version; /* Which we would damage by writing. */
    bool is_off;
};

static Record *find(const Progress *progress, const char *id)
{
    array_each (record, &progress->records)
        if (string_equal(record->id, id))
            return record;
    return NULL;
}

static const Record *latest(const Progress *progress)
{
    const Record *best = NULL;
    array_each (record, &progress->records)
        if (!best || record->order > best->order)
            best = record;
    return best;
}

static void merge(Progress *progress, Record news)
{
    Record *known = find(progress, news.id);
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

static void read_line(Progress *progress, char *line)
{
    line[strcspn(line, "\n")] = '\0';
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
        merge(progress, (Record){rest + 1, order, {true, is_finished, (int)step, solved}});
}

static void read_copies(Progress *progress)
{
    for (int i = 0; i < COPIES; i++) {
        FILE *file = path_is_file(progress->paths[i]) ? fopen(progress->paths[i], "r") : NULL;
        if (!file)
            continue;
        char line[MAX_LINE_BYTES];
        while (fgets(line, sizeof line, file))
            read_line(progress, line);
        fclose(file);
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

/* The XDG Base Directory Specification says to ignore a relative path. */
static const char *state_folder(Arena *arena)
{
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    if (state && *state == '/')
        return arena_format(arena, "%s/warpstep", state);
    return arena_format(arena, "%s/.local/state/warpstep", home && *home ? home : "~");
}

Progress *progress_open(const char *course)
{
    Progress *progress = allocate(sizeof *progress);
    Arena *arena = &progress->arena;
    char *whole = course ? realpath(course, NULL) : NULL;
    const char *name =
        whole ? arena_format(arena, "progress-%08" PRIx32, checksum(whole)) : "progress";
    free(whole);
    progress->folder = state_folder(arena);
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
    const Record *record = find(progress, id);
    return record ? record->state : (LessonProgress){0};
}

const char *progress_latest(const Progress *progress)
{
    const Record *record = latest(progress);
    return record ? record->id : NULL;
}

const char *progress_folder(const Progress *progress)
{
    return progress->folder;
}

/* Returns a descriptor whose closing releases the lock, or NONE. Some network file systems have no
 * locks; saving without one is still atomic. */
static int take_lock(const Progress *progress)
{
    if (progress->is_off || *progress->folder != '/' || !folder_make(progress->folder))
        return NONE;
    char *path = string_format("%s/lock", progress->folder);
    int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    free(path);
    struct flock whole_file = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    if (descriptor != NONE)
        fcntl(descriptor, F_SETLKW, &whole_file);
    return descriptor;
}

uint64_t progress_step_bit(int step)
{
    return step < 64 ? UINT64_C(1) << step : 0;
}

bool progress_note(Progress *progress, const char *id, LessonProgress news)
{
    int lock = take_lock(progress);
    read_copies(progress);
    const Record *last = latest(progress);
    news.is_started = true;
    news.step = news.is_finished ? 0 : news.step;
    merge(progress, (Record){id, last ? last->order + 1 : 1, news});

    bool was_off = progress->is_off;
    progress->is_off = lock == NONE || progress->is_from_newer_version || !write_copies(progress);
    if (lock != NONE)
        close(lock);
    return was_off || !progress->is_off;
}
