/* The commands that are one file each. Each returns the process's exit status. */
#pragma once

#include "cli/common/options.h"
#include "cli/common/print.h"

int command_open(const Options *options); /* A lesson, a course or a program, in the terminal. */
int command_notes(const Options *options);
int command_list(const Options *options);
int command_run(const Options *options);
int command_sanitize(const Options *options);
int command_occupancy(const Options *options);
int command_export(const Options *options);
/* A lesson named by one of the `reserved` words could never be opened. */
int command_new(const Options *options, const WordList *reserved);
