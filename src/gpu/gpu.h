#include "gpu/run.h"
