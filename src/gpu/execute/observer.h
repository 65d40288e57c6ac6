/* Lets something above the GPU watch it execute, without the GPU knowing what for. An observer
 * may keep shadows beside the registers and memory, but changes nothing that the program can
 * see.
 *
 * Without one, the fast driver takes a loop that makes no such calls, and the timed driver pays
 * one test for each instruction. */
#pragma once

#include "gpu/execute/collective.h"

typedef struct Observer {
    void (*block_started)(Executor *executor, ThreadBlock *block);
    void (*block_ending)(Executor *executor, ThreadBlock *block);

    /* Just before it executes; the effect has its lanes and addresses. The fast driver leaves out
     * arithmetic on registers without shadows, and local accesses that cannot stray or meet one. */
    void (*instruction)(WarpStep *step, const Op *op, const Effect *effect);
    /* An argument or a result went from the step's call to another, and one of them has shadows. */
    void (*value_passed)(WarpStep *step, RowRef from, WarpCall *to, int word, int rows,
                         LaneMask lanes);
    /* A service, such as printf, has read a lane's memory. May be NULL. */
    void (*service_read)(Executor *executor, const Warp *warp, int lane, Address from,
                         uint64_t size);

    /* Just before the waiting threads go on. */
    void (*barrier)(Executor *executor, ThreadBlock *block);
    void (*collective)(Executor *executor, Warp *warp, const Collective *collective);

    /* The executor's fault has just been raised, by a thread of this block. May be NULL. */
    void (*fault)(Executor *executor, const ThreadBlock *block);
} Observer;
