/* Stands in for the header of this name in NVIDIA's samples: timers, options and comparing results.
 */
#pragma once

#include <algorithm>
#include <fstream>
#include <helper_string.h>
#include <helper_timer.h>
#include <iostream>

#define EXIT_WAIVED 2

/* `threshold` is the share of items that may differ by more than `epsilon`. */
template <class T, class S>
bool compareData(const T *expected, const T *found, unsigned count, S epsilon, float threshold)
{
    unsigned wrong = 0;
    for (unsigned i = 0; i < count; i++)
        wrong += !(fabs((float)expected[i] - (float)found[i]) <= epsilon);
    return threshold == 0 ? wrong == 0 : wrong < count * threshold;
}

/* By the length of the difference, relative to that of the expected vector. */
inline bool sdkCompareL2fe(const float *expected, const float *found, unsigned count, float epsilon)
{
    float error = 0, length = 0;
    for (unsigned i = 0; i < count; i++) {
        error += (expected[i] - found[i]) * (expected[i] - found[i]);
        length += expected[i] * expected[i];
    }
    return sqrtf(error) < epsilon * sqrtf(length);
}

#define __SAMPLE_FILES __unsupported__("reading and writing the samples' data files")
char *sdkFindFilePath(...) __SAMPLE_FILES;
bool sdkReadFile(...) __SAMPLE_FILES, sdkWriteFile(...) __SAMPLE_FILES;
bool sdkLoadPGM(...) __SAMPLE_FILES, sdkSavePGM(...) __SAMPLE_FILES;
