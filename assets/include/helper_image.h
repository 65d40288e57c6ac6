/* Stands in for the header of this name in NVIDIA's samples: data files, and comparing results. */
#pragma once
#include <algorithm>
#include <fstream>
#include <helper_string.h>
#include <iostream>
#include <warpstep/netpbm.h>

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

/* Floats run from 0 to 1. These loaders allocate only if `*data` is NULL. */
template <class T> bool sdkLoadPGM(const char *path, T **data, unsigned *width, unsigned *height)
{
    __netpbm image;
    if (!image.read(path))
        return false;
    *width = image.width;
    *height = image.height;
    if (!*data)
        *data = (T *)malloc(image.bytes.size() * sizeof(T));
    for (size_t i = 0; i < image.bytes.size(); i++)
        (*data)[i] = std::is_integral<T>::value ? image.bytes[i] : image.bytes[i] / 255.0f;
    return true;
}

template <class T> bool sdkSavePGM(const char *path, T *data, unsigned width, unsigned height)
{
    __netpbm image = {(int)width, (int)height, 1};
    for (size_t i = 0; i < (size_t)width * height; i++)
        image.bytes.push_back(std::is_integral<T>::value ? data[i] : data[i] * 255.0f);
    return image.write(path);
}

/* Four bytes for each pixel, of which the last is 0. */
inline bool sdkLoadPPM4ub(const char *path, unsigned char **data, unsigned *width, unsigned *height)
{
    __netpbm image;
    if (!image.read(path) || image.channels != 3)
        return false;
    *width = image.width;
    *height = image.height;
    *data = (unsigned char *)calloc(image.bytes.size() / 3, 4);
    for (size_t i = 0; i < image.bytes.size(); i++)
        (*data)[i + i / 3] = image.bytes[i];
    return true;
}

inline bool sdkSavePPM4ub(const char *path, unsigned char *data, unsigned width, unsigned height)
{
    __netpbm image = {(int)width, (int)height, 3};
    for (size_t i = 0; i < (size_t)width * height * 3; i++)
        image.bytes.push_back(data[i + i / 3]);
    return image.write(path);
}

/* A file of numbers. If `*data` is not NULL, it must have room for just as many as there are. */
template <class T> bool sdkReadFile(const char *path, T **data, unsigned *count, bool verbose)
{
    std::ifstream file(path);
    std::vector<T> values;
    for (double value; file >> value;)
        values.push_back(value);
    if (!file.is_open() || (*data && *count != values.size()))
        return false;
    if (!*data)
        *data = (T *)malloc(values.size() * sizeof(T));
    *count = std::copy(values.begin(), values.end(), *data) - *data;
    return true;
}

template <class T, class S>
bool sdkWriteFile(const char *path, const T *data, unsigned count, S epsilon, bool verbose,
                  bool appends = false)
{
    std::ofstream file(path, appends ? std::ios::app : std::ios::out);
    if (!appends)
        file << "# " << epsilon << "\n";
    for (unsigned i = 0; i < count; i++)
        file << data[i] << ' ';
    return (file << std::endl).good();
}
