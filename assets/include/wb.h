/* Stands in for libwb, which the labs of NVIDIA's GPU Teaching Kit and of courses like it use to
 * read their data and check their answer. A lab takes: -i INPUT,INPUT... -e EXPECTED */
#pragma once

#include <chrono>
#include <iostream>
#include <map>
#include <string>
#include <vector>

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
    char *expected = nullptr;
};

inline wbArg_t wbArg_read(int count, char **words)
{
    wbArg_t arguments;
    for (int i = 1; i + 1 < count; i += 2) {
        if (!strcmp(words[i], "-e"))
            arguments.expected = words[i + 1];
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

/* Whole numbers must be equal; others may differ by a little, since sums depend on their order. */
template <class T> bool wbSolution(const wbArg_t &arguments, T *values, int rows, int columns = 1)
{
    if (!arguments.expected) {
        __wb_print("The solution is not checked: name the expected one with -e");
        return false;
    }
    int count, at = 0;
    double *expected = __wb_read<double>(arguments.expected, &count, nullptr);
    double tolerance = std::is_integral<T>::value ? 0 : 0.005;
    while (count == rows * columns && at < count &&
           fabs(values[at] - expected[at]) <= tolerance * fmax(1, fabs(expected[at])))
        at++;
    if (count != rows * columns)
        __wb_print("The solution has ", rows * columns, " values, but ", count, " were expected");
    else if (at < count)
        __wb_print("The solution is wrong at index ", at, ": ", +values[at], " is not ",
                   expected[at]);
    else
        __wb_print("The solution is correct");
    free(expected);
    return at == count && count == rows * columns;
}

typedef struct wbImage *wbImage_t __unsupported__("the image part of libwb");
