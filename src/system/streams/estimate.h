/* Which launches to time, and when the others end. */
#pragma once

#include "system/streams/streams.h"

typedef enum {
    TIMING_GOES_ON,    /* For now. */
    TIMING_ENDS_WAVE,  /* The blocks that have begun are the last to be timed. */
    TIMING_ENDS_NOW,   /* The fast driver takes over even those. */
    TIMING_NEVER_ENDS, /* There is no need to ask again. */
} TimingVerdict;

bool launch_is_worth_timing(const Streams *streams, const Launch *launch);
/* For a timed launch that has issued so many instructions. */
TimingVerdict timing_verdict(const Streams *streams, const Run *run, int64_t issued);

/* These follow a launch's fast run: before its first piece, between two, and after its last. */
void estimate_begin(Streams *streams, StreamOperation *operation);
Cycle estimate_progress(const Streams *streams, const StreamOperation *operation);
/* Books the GPU, and returns the cycle in which the launch ends. */
Cycle estimate_end(Streams *streams, StreamOperation *operation);
