/* Reads the clues of the step whose table is on top of the stack. */
#pragma once

#include "lesson/lua/sandbox.h"
#include "lesson/outline.h"

StepClues read_step_clues(lua_State *lua, Arena *arena);
