/* Finds the next or the previous event or breakpoint. A trace may hold only a part of its run, so a
 * search goes from one part to the next, with a seek in between. */
#pragma once

#include "player/timeline/timeline.h"

typedef enum { SEARCH_GOES_ON, SEARCH_FOUND, SEARCH_FAILED } SearchResult;

void search_start(Timeline *timeline, TimelineSearch search);
/* Looks through what the trace holds now, and moves the time: to the event, on to the next part, or
 * back to where the search began. */
SearchResult search_work(Timeline *timeline);
/* The nearest issue, in the trace, with which a warp comes to a line that has a breakpoint. NULL if
 * there is none. */
const IssueRecord *search_breakpoint(const Timeline *timeline, Cycle cycle, int direction);
