/* The forms in which a class's marks are written. */
#pragma once

#include "lesson/grading.h"

typedef struct Marks {
    const Assignment *assignment;
    int count;
    const char *const *paths;
    const Report *reports;
} Marks;

void marks_write_table(const Marks *marks, Text *out);
void marks_write_csv(const Marks *marks, Text *out);
void marks_write_json(const Marks *marks, Text *out);
/* Gradescope's results.json, which holds one submission. */
void marks_write_gradescope(const Marks *marks, Text *out);
