#include "system/description/script.h"
