#include "platform/translation.h"
