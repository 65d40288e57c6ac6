/* The places in the source that the tree's parts come from. */
#pragma once

#include "base/source.h"

/* True in one of warpstep's own headers, those of assets/include. */
bool span_is_system(Span span);
/* From the start of `first` to the end of `last`, cut at the end of the first one's line. */
Span span_join(Span first, Span last);
/* The source that the span covers. */
const char *span_text(Arena *arena, Span span);
