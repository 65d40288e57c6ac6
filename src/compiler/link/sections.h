/* Laying out static data. Each memory space has one section, in which its symbols lie in a row. */
#pragma once

#include "base/message.h"
#include "isa/program.h"

typedef struct Sections {
    uint64_t sizes[SPACE_HOST + 1];
    uint64_t constant_gaps;  /* Bytes that the program is not charged for. */
    ARRAY(uint64_t) offsets; /* In step with the program's symbols: where each is in its section. */
} Sections;

/* Makes room for the program's next symbol. Gives NULL, or why there is none. */
const Message *sections_append(Arena *arena, Sections *sections, const Symbol *symbol,
                               bool is_instrumented);
/* Gives every symbol its address, except the shared ones. */
void sections_assign_addresses(const Sections *sections, Program *program);
