/* Decides the order in which each launch's warps run, where that can change what a program prints.
 *
 * The fast driver runs blocks one after another, which hides races. So launches are screened
 * (gpu/execute/screen.h), and at a suspicion the program starts again from its beginning with a
 * stricter schedule. A small program then gets the timed driver, and so prints what `profile`
 * prints. In a large one, the suspect kernel's resident blocks are interleaved. Either way the race
 * detector watches, until it has found a race. */
#pragma once

#include "system/streams/streams.h"

/* What the attempts at a run have taught. It outlives the heap. */
typedef struct Schedule Schedule;

Schedule *schedule_new(void);
void schedule_free(Schedule *schedule);
/* Call before each attempt. */
void schedule_attach(Schedule *schedule, Streams *streams);

/* Prepares a launch whose blocks are about to start. True if all of them must be timed. */
bool schedule_launch(Streams *streams, Launch *launch);
/* Whether any launch must be, so that the caches have to follow copies. */
bool schedule_times_launches(const Streams *streams);

/* How far the world outside lets a run go back. */
typedef enum {
    REPLAY_FREELY,  /* The program has read and written nothing. */
    REPLAY_EXACTLY, /* It has, and must do the same again. */
    REPLAY_NEVER,   /* It has read more than was kept. */
} ReplayLimit;

/* Call between any two pieces of work. True if the run must start again. */
bool schedule_review(Streams *streams, ReplayLimit limit);
