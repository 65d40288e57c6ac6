/* UTF-8 and the width of text on a terminal. Widths come from our own table, not from wcwidth(),
 * so that a frame is laid out the same in every locale, in tests and in exports. */
#pragma once

#include "base/common.h"

enum { UTF8_MAX_BYTES = 4, UTF8_REPLACEMENT = 0xfffd };

/* Reads the character at *cursor and moves past it. A malformed byte reads as UTF8_REPLACEMENT. */
uint32_t utf8_next(const char **cursor);
/* How many bytes come before the first malformed one, or before the end. */
size_t utf8_valid_length(const char *string);
/* Returns the number of bytes written. */
int utf8_encode(uint32_t code_point, char bytes[UTF8_MAX_BYTES]);

/* True for what a terminal would obey instead of show, tab and newline included. */
bool character_is_control(uint32_t code_point);
/* In terminal columns: 0, 1 or 2. */
int character_width(uint32_t code_point);
int utf8_width(const char *string);
