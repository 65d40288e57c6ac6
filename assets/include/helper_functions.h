/* Stands in for the header of this name in NVIDIA's samples, which gathers the others. */
#pragma once
#include <helper_image.h>
#include <helper_string.h>
#include <helper_timer.h>
