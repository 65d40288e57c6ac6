/* Finds the shadow memory of an access: a state for each byte, and a cell for each word. */
#pragma once

#include "gpu/execute/step.h"
#include "sanitizer/state.h"

enum { MAX_ACCESS_BYTES = 8 * MAX_VECTOR };

/* A spot: where one lane's access falls, in memory and in its shadows. */
typedef struct LaneShadow {
    Address address;
    const uint8_t *bytes; /* NULL for zeros. */
    uint8_t *states;      /* NULL where all have `state`. */
    int state;
    ShadowCell *cells; /* NULL where no other thread can reach it. */
} LaneShadow;

ALWAYS_INLINE bool is_all_written(const Op *op, const LaneShadow *spot)
{
    uint32_t states = spot->state;
    if (spot->states && op->access_bytes == 4)
        memcpy(&states, spot->states, 4);
    else if (spot->states)
        for (int i = states = 0; i < op->access_bytes; i++)
            states |= spot->states[i];
    return states == BYTE_WRITTEN;
}

/* The bytes that a lane's store is about to write. */
static inline void stored_bytes(const WarpStep *step, const Op *op, int lane, uint8_t *bytes)
{
    for (int i = 0; i < op->piece_count; i++) {
        uint32_t word = lane_get(step->warp, step->call, op->pieces[i], lane, 1);
        memcpy(bytes + i * op->piece_bytes, &word, op->piece_bytes);
    }
}

/* The size of the cells for so many bytes, which may start and end in the middle of a word. */
static inline size_t cell_bytes(uint64_t bytes)
{
    return (bytes / 4 + 2) * sizeof(ShadowCell);
}

/* The one cell of a line that a warp takes whole; NULL where its words need cells of their own. */
ShadowCell *find_line_cell(WarpStep *step, const Op *op, const Effect *effect);

typedef struct SpotSummary {
    bool is_faulty;  /* The access is about to fault, and the spots are not all there. */
    bool is_public;  /* Some spot has cells. */
    bool is_written; /* No spot has an uninitialised byte. */
} SpotSummary;

/* Fills in a spot for each lane. With `skips_cells`, global memory gets none; with `skips_local`,
 * local memory gets no states. */
SpotSummary find_spots(WarpStep *step, const Op *op, const Effect *effect, bool skips_cells,
                       bool skips_local, LaneShadow *spots);
/* Fills in the load that a texture's read amounts to. NULL if the read is about to fault. */
const Texture *texture_as_load(const WarpStep *step, const Op *op, const Effect *effect, Op *load,
                               Effect *read);
/* Between launches, when no stamp matters: frees the cells if they take much of their room. */
void recycle_cells(Sanitizer *sanitizer);
/* For Memory's `release_shadow`. */
void release_cells(void *context, MemoryPage *page, uint64_t page_size);
