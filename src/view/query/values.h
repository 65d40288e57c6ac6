/* The values of a lane's variables, read from wherever the compiler placed them. */
#pragma once

#include "base/short_string.h"
#include "view/query/context.h"

/* The pc at which a lane of the followed warp stands; NONE if it is not running. */
int lane_pc(const ViewContext *at, int lane);
bool variable_is_placed(const Variable *variable, int first_pc, int end_pc);
/* A whole variable, as C would write its value; false where it has none now. */
bool variable_text(const ViewContext *at, const Variable *variable, int lane, int width,
                   ShortString *out);
/* A scalar's bytes as a register would hold them. */
uint64_t scalar_bits(ValueType type, const void *bytes);

/* A scalar as C would write it, with fewer digits where it is wider than `width`. */
ShortString value_text(ValueType type, uint64_t bits, int width);

/* Where a value is: in a variable, or else at an address. */
typedef struct ValuePlace {
    const Variable *variable;
    uint64_t offset; /* Or the address. */
    const DataType *type;
} ValuePlace;

/* One lane of the followed warp, whose registers and memory are to be read. */
typedef struct LaneReader {
    const ViewContext *at;
    const Warp *warp;
    int index;
    int pc; /* NONE if the lane is not running, and then nothing may be read. */
} LaneReader;

LaneReader lane_reader(const ViewContext *at, int lane);
/* These return false where there is no value now. */
bool lane_read_scalar(const LaneReader *reader, ValuePlace place, uint64_t *bits);
bool lane_write_value(const LaneReader *reader, ValuePlace place, int width, Text *out);
/* The load or shuffle into the variable that is under way, or NULL. `variable` may be NULL. */
const IssueRecord *awaited_issue(const ViewContext *at, const Variable *variable, int lane);
