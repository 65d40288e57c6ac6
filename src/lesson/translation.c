#include "lesson/translation.h"
