/* Text pasted from slides and web pages is full of look-alikes. Those that cannot be seen count as
 * spaces, and the others are named along with what to type instead. */
#pragma once

#include "base/message.h"

/* Any kind of space but '\n'. */
bool character_is_blank(uint32_t code_point);
/* The first character of what a look-alike stands for; '\0' for any other character. */
char character_replacement(uint32_t code_point);
/* Of a look-alike: "“ is a curly quote (U+201C); type " instead". */
const Message *character_advice(Arena *arena, uint32_t code_point) NEVER_NULL;
