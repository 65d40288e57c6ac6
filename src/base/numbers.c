/* How figures are written for people. */
#include "base/numbers.h"
