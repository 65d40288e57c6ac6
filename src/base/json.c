/* Writes JSON as it is called, keeping only the depth and whether a comma is due. */
#include "base/json.h"

#include "base/utf8.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static void write_quoted(Text *out, const char *bytes, size_t length)
{
    text_append(out, "\"");
    for (const char *end = bytes + length; bytes < end;) {
        uint32_t character = utf8_next(&bytes);
        if (character == '"' || character == '\\')
            text_format(out, "\\%c", (char)character);
        else if (character == '\n')
            text_append(out, "\\n");
        else if (character_is_control(character))
            text_format(out, "\\u%04" PRIx32, character);
        else
            text_append_character(out, character);
    }
    text_append(out, "\"");
}

static void begin_value(Json *json, const char *key)
{
    if (json->depth)
        text_format(json->out, "%s\n%*s", json->needs_comma ? "," : "", 2 * json->depth, "");
    if (key) {
        write_quoted(json->out, key, strlen(key));
        text_append(json->out, ": ");
    }
    json->needs_comma = true;
}

static void open_bracket(Json *json, const char *key, const char *bracket)
{
    begin_value(json, key);
    text_append(json->out, bracket);
    json->depth++;
    json->needs_comma = false;
}

static void close_bracket(Json *json, const char *bracket)
{
    json->depth--;
    if (json->needs_comma)
        text_format(json->out, "\n%*s", 2 * json->depth, "");
    text_format(json->out, "%s%s", bracket, json->depth ? "" : "\n");
    json->needs_comma = true;
}

void json_begin_object(Json *json, const char *key)
{
    open_bracket(json, key, "{");
}

void json_end_object(Json *json)
{
    close_bracket(json, "}");
}

void json_begin_array(Json *json, const char *key)
{
    open_bracket(json, key, "[");
}

void json_end_array(Json *json)
{
    close_bracket(json, "]");
}

void json_string(Json *json, const char *key, const char *value)
{
    begin_value(json, key);
    write_quoted(json->out, value, strlen(value));
}

void json_text(Json *json, const char *key, const Text *value)
{
    begin_value(json, key);
    write_quoted(json->out, text_string(value), value->length);
}

void json_integer(Json *json, const char *key, int64_t value)
{
    begin_value(json, key);
    text_format(json->out, "%" PRId64, value);
}

void json_number(Json *json, const char *key, double value)
{
    begin_value(json, key);
    if (isfinite(value))
        text_format(json->out, "%.10g", value);
    else
        text_append(json->out, "null");
}

void json_boolean(Json *json, const char *key, bool value)
{
    begin_value(json, key);
    text_append(json->out, value ? "true" : "false");
}
