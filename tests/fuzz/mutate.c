/* Knows only what C and Lua have in common: words, numbers, operators and lines. */
#include "fuzz/mutate.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef enum { PIECE_WORD, PIECE_NUMBER, PIECE_OPERATOR, PIECE_LINE, PIECE_KINDS } PieceKind;

typedef struct Piece {
    size_t start, length;
} Piece;

static size_t below(unsigned short seed[3], size_t limit)
{
    return (size_t)nrand48(seed) % MAXIMUM(limit, 1);
}

static bool belongs_to(PieceKind kind, char byte)
{
    switch (kind) {
    case PIECE_OPERATOR: return byte && strchr("+-*/%&|^<>=!~", byte);
    case PIECE_LINE: return byte != '\n';
    default: return isalnum((unsigned char)byte) || byte == '_';
    }
}

/* The first piece of that kind at or after a random place; an empty one if there is none. */
static Piece pick(const Text *text, PieceKind kind, unsigned short seed[3])
{
    const char *bytes = text->bytes;
    size_t start = below(seed, text->length);
    while (start > 0 && belongs_to(kind, bytes[start - 1]))
        start--;
    for (size_t end = start; start < text->length; start = ++end) {
        while (end < text->length && belongs_to(kind, bytes[end]))
            end++;
        bool is_number = isdigit((unsigned char)bytes[start]);
        if (end > start && (kind > PIECE_NUMBER || is_number == (kind == PIECE_NUMBER)))
            return (Piece){start, end - start};
    }
    return (Piece){0};
}

static void append_edge_number(Text *out, unsigned short seed[3])
{
    static const char *const edges[] = {
        "0",   "1",    "2",     "3",     "-1",         "31",          "32",
        "33",  "64",   "255",   "1024",  "1025",       "65536",       "2147483647",
        "0.5", "1e30", "1e300", "0.0/0", "4294967296", "-2147483648", "9223372036854775807"};
    text_append(out, edges[below(seed, COUNT_OF(edges))]);
}

void mutate_source(Text *text, const Text *donor, unsigned short seed[3])
{
    PieceKind kind = (PieceKind)below(seed, PIECE_KINDS);
    Piece old = pick(text, kind, seed), new = pick(donor, kind, seed);
    size_t way = below(seed, 3);
    bool is_inserted = kind == PIECE_LINE && way == 0, is_deleted = kind == PIECE_LINE && way == 1;

    Text edited = {0};
    text_append_bytes(&edited, text_string(text), old.start);
    if (kind == PIECE_NUMBER && way > 0)
        append_edge_number(&edited, seed);
    else if (!is_deleted)
        text_append_bytes(&edited, text_string(donor) + new.start, new.length);
    if (is_inserted)
        text_append(&edited, "\n");
    size_t rest = old.start + (is_inserted ? 0 : old.length);
    text_append_bytes(&edited, text_string(text) + rest, text->length - rest);
    text_free(text);
    *text = edited;
}
