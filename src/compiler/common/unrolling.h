/* What `#pragma unroll` asks of a loop, from the parser down to the pass that unrolls. A
 * positive number is the count of copies that the pragma gives. */
#pragma once

enum { UNROLL_UNSPECIFIED = 0, UNROLL_FULLY = -1 };
