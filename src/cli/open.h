/* Opening a program in the player. */
#pragma once

#include "cli/common/options.h"
#include "player/player.h"

/* Compiles the first operand as the options say. It borrows them. */
ProgramBuilder program_builder(const Options *options);
