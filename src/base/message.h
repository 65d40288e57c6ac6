/* Something to tell the user, kept as data: an English sentence, and the values that go into it.
 * Whatever finds a mistake makes a Message and knows no language. Whatever shows it calls
 * message_append_to(), the one place where it is looked up in the catalogue and put into words.
 *
 * The format is printf's, and is also the catalogue's key. So that it can be translated, it must be
 * a literal that holds whole sentences, and no argument may be an English word.
 *
 * `%p` stands for another Message, such as a cause or a hint, which is translated by itself. NULL
 * there stands for nothing.
 *
 * A Message holds no pointers. Copy its message_size() bytes to move it into any kind of memory. */
#pragma once

#include "base/arena.h"
#include "base/phrases.h"
#include "base/text.h"

typedef struct Message Message;

/* Marks a format in a table, for scripts/translations to find. */
#define MESSAGE(english) english

/* Release these with free(). */
Message *message_new(const char *format, ...) PRINTF_LIKE(1) NEVER_NULL;
Message *message_new_list(const char *format, va_list arguments) NEVER_NULL;

const Message *arena_message(Arena *arena, const char *format, ...) PRINTF_LIKE(2) NEVER_NULL;
const Message *arena_message_list(Arena *arena, const char *format, va_list arguments) NEVER_NULL;
/* NULL stays NULL. */
const Message *arena_copy_message(Arena *arena, const Message *message);

size_t message_size(const Message *message);
bool message_equal(const Message *a, const Message *b);

/* `phrases` is NULL for English. A NULL message appends nothing. */
void message_append_to(Text *out, const Message *message, const Phrases *phrases);
/* The same words, as a string in `arena`. */
char *message_words(Arena *arena, const Message *message, const Phrases *phrases) NEVER_NULL;
