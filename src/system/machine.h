#include "system/description/machine.h"
