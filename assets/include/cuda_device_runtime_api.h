/* What programs want from this header is in warpstep/prelude.h, which every file gets. */
#pragma once
