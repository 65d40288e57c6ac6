/* Watching the files behind a program, so that a save shows at once. */
#pragma once

#include "isa/program.h"
#include "platform/watch.h"

/* Adds the user's files among those that the program was compiled from. */
void watch_program(Watch *watch, const Program *program);
