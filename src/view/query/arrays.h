/* The arrays that a kernel can reach, with their values and what the lanes do to them now. */
#pragma once

#include "base/short_string.h"
#include "memory/texture.h"
#include "view/query/context.h"

enum { MAX_ARRAYS = 8 };

/* An array as a row of scalars, whatever its elements are made of. */
typedef struct Array {
    const char *name;
    Address address;
    DataType type;  /* Of the whole. */
    int cell_bytes; /* Of its first scalar. */
    int64_t cells;
    int64_t columns; /* The cells in a row, if it is declared with rows; else 0. */
    bool is_shared;
    const Texture *texture; /* If the kernel reads it as one. */
} Array;

typedef struct Arrays {
    Array items[MAX_ARRAYS];
    int count;
} Arrays;

typedef enum { USE_NONE, USE_READ, USE_WRITE } CellUse;

typedef struct CellAccess {
    CellUse use;       /* The latest. */
    bool is_current;   /* The latest is under way, or is the last that its warp made. */
    bool is_under_way; /* The latest is asked for, but has not landed or arrived. */
    bool was_written;  /* By a write that has landed. */
    bool is_stale;     /* A write has yet to land, and so the cell still holds `old_value`. */
    bool was_defined;  /* Some access has been done with it. */
    uint64_t old_value;
    LaneMask lanes; /* Of the followed warp, in a current use. */
    uint64_t value; /* As last read or written. */
} CellAccess;

/* The followed launch's arguments and symbols; without a launch, the script's buffers. */
Arrays arrays_of(const ViewContext *at);

bool arrays_have_shared(const Arrays *arrays);
/* The cell that a lane's address falls in; NONE if it is not in the array. */
int64_t array_cell(const ViewContext *at, const Array *array, const AccessRecord *access, int lane);
/* Fills in what the recent accesses did to cells [first, first + count). */
void array_touches(const ViewContext *at, const Array *array, int64_t first, int count,
                   CellAccess *touches);
/* The cell to keep in sight: that of a fault, or in the latest access to the array that of the
 * first highlighted lane or else of the selected one; or 0. */
int64_t array_focus(const ViewContext *at, const Array *array);
/* The cell just past the end whose access has stopped the run; NONE if there is none. */
int64_t array_overrun(const ViewContext *at, const Array *array);
/* As it is in this cycle: a write shows only once it has landed. False where the value is not
 * known. */
bool array_value(const ViewContext *at, const Array *array, int64_t cell, const CellAccess *touch,
                 int width, ShortString *out);
