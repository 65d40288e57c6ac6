/* Writes JSON. Every value takes a key, which is NULL inside an array and for the outermost value.
 * Start from `Json json = {&text};`. */
#pragma once

#include "base/text.h"

typedef struct Json {
    Text *out;
    int depth;
    bool needs_comma;
} Json;

void json_begin_object(Json *json, const char *key);
void json_end_object(Json *json);
void json_begin_array(Json *json, const char *key);
void json_end_array(Json *json);

/* Bytes that are not UTF-8 become U+FFFD. */
void json_string(Json *json, const char *key, const char *value);
void json_text(Json *json, const char *key, const Text *value);
void json_integer(Json *json, const char *key, int64_t value);
/* Infinity and NaN become null. */
void json_number(Json *json, const char *key, double value);
void json_boolean(Json *json, const char *key, bool value);
