/* Stands in for libwb, which the labs of NVIDIA's GPU Teaching Kit and of courses like it use to
 * read their data and check their answer. A lab takes: -i INPUT,INPUT... -e EXPECTED
 * and, to keep its solution, -o OUTPUT. */
#pragma once

#include <chrono>
#include <iostream>
#include <map>
#include <string>
#include <algorithm>
#include <numeric>
#include <warpstep/netpbm.h>

/* libwb does this, and labs rely on it. */
using namespace std;

#define wbLog(level, ...) __wb_print(#level ": ", __VA_ARGS__)
#define wbTime_start(kind, ...) (__wb_timers[#kind].push_back(std::chrono::steady_clock::now()))
#define wbTime_stop(kind, ...) __wb_print(#kind ": ", __wb_stop(#kind), " ms: ", __VA_ARGS__)
#define wbAssert assert

template <class... Items> void __wb_print(Items... items)
{
    (std::cout << ... << items) << std::endl;
}

inline std::map<std::string, std::vector<std::chrono::steady_clock::time_point>> __wb_timers;

inline double __wb_stop(const char *kind)
{
    auto &starts = __wb_timers[kind];
    auto elapsed = std::chrono::steady_clock::now() - starts.at(starts.size() - 1);
    starts.pop_back();
    return std::chrono::duration<double, std::milli>(elapsed).count();
}

struct wbArg_t {
    std::vector<char *> inputs;
    char *expected = nullptr, *output = nullptr;
};

inline wbArg_t wbArg_read(int count, char **words)
{
    wbArg_t arguments;
    for (int i = 1; i + 1 < count; i += 2) {
        if (!strcmp(words[i], "-e"))
            arguments.expected = words[i + 1];
        else if (!strcmp(words[i], "-o"))
            arguments.output = words[i + 1];
        else if (!strcmp(words[i], "-i"))
            for (char *name = strtok(words[i + 1], ","); name; name = strtok(nullptr, ","))
                arguments.inputs.push_back(name);
    }
    return arguments;
}

inline int wbArg_getInputCount(const wbArg_t &arguments) { return arguments.inputs.size(); }

inline char *wbArg_getInputFile(const wbArg_t &arguments, int index)
{
    if (index >= wbArg_getInputCount(arguments))
        __fail("this lab needs its data files: add -- -i INPUT0,INPUT1 -e EXPECTED");
    return arguments.inputs[index];
}

/* A .raw file has a line with its rows and perhaps its columns, and then the numbers. */
template <class T> T *__wb_read(const char *path, int *rows, int *columns)
{
    FILE *file = fopen(path, "r");
    char line[256];
    int height = 0, width = 1;
    if (!file || !fgets(line, sizeof line, file) || sscanf(line, "%d %d", &height, &width) < 1)
        __fail("a data file of this lab is missing, or does not begin with its size");
    T *values = (T *)malloc(sizeof(T) * height * width);
    for (int i = 0; i < height * width; i++) {
        double value;
        if (fscanf(file, "%lf", &value) != 1)
            __fail("a data file of this lab has fewer numbers than its first line says");
        values[i] = value;
    }
    fclose(file);
    if (rows)
        *rows = columns ? height : height * width;
    if (columns)
        *columns = width;
    return values;
}

inline void *wbImport(const char *path, int *rows, int *columns = nullptr,
                      const char *type = "Real")
{
    if (!strcmp(type, "Integer"))
        return __wb_read<int>(path, rows, columns);
    return __wb_read<float>(path, rows, columns);
}

inline void *wbImport(const char *path, int *count, const char *type)
{
    return wbImport(path, count, nullptr, type);
}

template <class T> void wbExport(const char *path, const T *values, int rows, int columns = 1)
{
    FILE *file = fopen(path, "w");
    if (!file)
        __fail("the solution cannot be written");
    fprintf(file, columns == 1 ? "%d\n" : "%d %d\n", rows, columns);
    for (int i = 0; i < rows * columns; i++)
        fprintf(file, "%.*f%c", std::is_integral<T>::value ? 0 : 6, (double)values[i],
                (i + 1) % columns ? ' ' : '\n');
    fclose(file);
}

/* libwb's rule (wbComparator.h): values may differ by 0.2, whatever their size. */
inline bool __wb_is_near(float a, float b)
{
    return a == 0 || b == 0 ? fabsf(a - b) < 0.2f : fabsf(a - b) <= 0.2f;
}

template <class T, class Expected>
bool __wb_compare(const T *values, const Expected *expected, int count)
{
    for (int at = 0; at < count; at++) {
        if (std::is_integral<T>::value ? values[at] == (T)expected[at]
                                       : __wb_is_near(values[at], expected[at]))
            continue;
        __wb_print("The solution is wrong at index ", at, ": ", +values[at], " is not ",
                   expected[at]);
        return false;
    }
    __wb_print("The solution is correct");
    return true;
}

inline bool __wb_has_shape(const char *what, int size, int expected)
{
    if (size != expected)
        __wb_print("The solution has ", size, " ", what, ", but ", expected, " were expected");
    return size == expected;
}

inline bool __wb_can_check(const wbArg_t &arguments)
{
    if (!arguments.expected)
        __wb_print("The solution is not checked: name the expected one with -e");
    return arguments.expected;
}

template <class T> bool wbSolution(const wbArg_t &arguments, T *values, int rows, int columns = 1)
{
    if (arguments.output)
        wbExport(arguments.output, values, rows, columns);
    if (!__wb_can_check(arguments))
        return false;
    int height, width;
    double *expected = __wb_read<double>(arguments.expected, &height, &width);
    bool is_right = __wb_has_shape("rows", rows, height) &&
                    __wb_has_shape("columns", columns, width) &&
                    __wb_compare(values, expected, rows * columns);
    free(expected);
    return is_right;
}

/* A pixel's channels lie side by side, and run from 0 to 1. */
typedef struct wbImage {
    int width, height, channels;
    std::vector<float> data;
} * wbImage_t;

inline float __saturated_pixel(float value) { return fminf(fmaxf(value, 0), 1); }

inline wbImage_t wbImage_new(int width, int height, int channels = 3)
{
    return new wbImage{width, height, channels, std::vector<float>(width * height * channels)};
}
inline void wbImage_delete(wbImage_t image) { delete image; }
inline int wbImage_getWidth(wbImage_t image) { return image->width; }
inline int wbImage_getHeight(wbImage_t image) { return image->height; }
inline int wbImage_getChannels(wbImage_t image) { return image->channels; }
inline int wbImage_getPitch(wbImage_t image) { return image->width * image->channels; }
inline float *wbImage_getData(wbImage_t image) { return image->data.data(); }

inline wbImage_t wbImport(const char *path)
{
    __netpbm file;
    if (!file.read(path))
        __fail("an image of this lab is missing, or is not a binary PPM or PGM file");
    wbImage_t image = wbImage_new(file.width, file.height, file.channels);
    for (size_t i = 0; i < file.bytes.size(); i++)
        image->data[i] = file.bytes[i] * (1.0f / file.brightest);
    return image;
}

inline void wbExport(const char *path, wbImage_t image)
{
    __netpbm file = {image->width, image->height, image->channels};
    for (float value : image->data)
        file.bytes.push_back(ceil(__saturated_pixel(value) * 255));
    if (!file.write(path))
        __fail("the image cannot be written");
}

#define wbPPM_import wbImport
#define wbPPM_export wbExport

inline bool wbSolution(const wbArg_t &arguments, wbImage_t image)
{
    if (arguments.output)
        wbExport(arguments.output, image);
    if (!__wb_can_check(arguments))
        return false;
    wbImage_t expected = wbImport(arguments.expected);
    std::vector<float> values(image->data.size());
    std::transform(image->data.begin(), image->data.end(), values.begin(), __saturated_pixel);
    bool is_right = __wb_has_shape("columns", image->width, expected->width) &&
                    __wb_has_shape("rows", image->height, expected->height) &&
                    __wb_has_shape("channels", image->channels, expected->channels) &&
                    __wb_compare(values.data(), expected->data.data(), values.size());
    wbImage_delete(expected);
    return is_right;
}

/* Jagged diagonal storage: the rows by falling length, then the first item of each, and so on. */
inline void CSRToJDS(int rows, int *row_starts, int *columns, float *values, int **order,
                     int **lengths, int **diagonal_starts, int **new_columns, float **new_values)
{
    auto length = [=](int row) { return row_starts[row + 1] - row_starts[row]; };
    *order = (int *)malloc(rows * sizeof(int));
    *lengths = (int *)malloc(rows * sizeof(int));
    std::iota(*order, *order + rows, 0);
    std::stable_sort(*order, *order + rows, [=](int a, int b) { return length(a) > length(b); });
    std::transform(*order, *order + rows, *lengths, length);
    *diagonal_starts = (int *)malloc((*lengths)[0] * sizeof(int));
    *new_columns = (int *)malloc(row_starts[rows] * sizeof(int));
    *new_values = (float *)malloc(row_starts[rows] * sizeof(float));
    for (int diagonal = 0, at = 0; diagonal < (*lengths)[0]; diagonal++) {
        (*diagonal_starts)[diagonal] = at;
        for (int i = 0; i < rows && (*lengths)[i] > diagonal; i++, at++) {
            (*new_columns)[at] = columns[row_starts[(*order)[i]] + diagonal];
            (*new_values)[at] = values[row_starts[(*order)[i]] + diagonal];
        }
    }
}
