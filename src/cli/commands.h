/* The commands. Each returns the process's exit status. */
#pragma once

#include "cli/options.h"
#include "cli/print.h"

int command_open(const Options *options); /* A lesson, a course or a program, in the terminal. */
int command_notes(const Options *options);
int command_list(const Options *options);
int command_run(const Options *options);
int command_profile(const Options *options);
int command_sanitize(const Options *options);
int command_occupancy(const Options *options);
int command_new(const Options *options);
int command_check(const Options *options);
int command_export(const Options *options);
int command_grade(const Options *options);

bool is_command_name(const char *word);
