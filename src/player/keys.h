#pragma once
#include "player/shell/keys.h"
