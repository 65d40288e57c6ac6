/* The file that keeps a ledger. Each change is made between a begin and an end, under a lock, so
 * that several running copies of warpstep keep each other's work. */
#pragma once

#include "lesson/ledger.h"
#include "lesson/progress.h"
#include "platform/file.h"

typedef struct ProgressFile {
    Ledger ledger;
    const char *folder, *path;
    int lock;
    Text text;             /* As it was last read or written. */
    LedgerReading reading; /* Of that text. */
    bool is_unreadable;
    FolderListing old_files; /* Of format 1, read but not yet put away. */
    bool has_failed;         /* The last save, of which the student has been told. */
    ARRAY(ProgressProblem) problems;
} ProgressFile;

void progress_file_open(ProgressFile *file);
void progress_file_close(ProgressFile *file);

/* Takes the lock, and merges what is on disk into the ledger. */
void progress_file_begin(ProgressFile *file);
/* Saves the ledger if it has changed, and gives up the lock. */
void progress_file_end(ProgressFile *file);
