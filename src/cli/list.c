/* warpstep list: the lessons of a course, in order. */
#include "base/json.h"
#include "base/utf8.h"
#include "cli/commands.h"
#include "lesson/course.h"
#include "platform/translation.h"

static void write_json(const Course *course, Text *out)
{
    Json json = {.out = out};
    json_begin_object(&json, NULL);
    json_string(&json, "title", course->title);
    json_begin_array(&json, "lessons");
    array_each (entry, &course->lessons) {
        json_begin_object(&json, NULL);
        json_string(&json, "id", entry->id);
        json_string(&json, "title", entry->title);
        json_integer(&json, "steps", entry->step_count);
        json_string(&json, "summary", entry->summary);
        json_string(&json, "part", entry->part ? entry->part : "");
        json_begin_array(&json, "needs");
        array_each (need, &entry->needs)
            json_string(&json, NULL, *need);
        json_end_array(&json);
        json_end_object(&json);
    }
    json_end_array(&json);
    json_end_object(&json);
}

static void write_text(const Course *course, const Phrases *phrases, Text *out)
{
    int id_width = 0, title_width = 0;
    array_each (entry, &course->lessons) {
        id_width = MAXIMUM(id_width, utf8_width(entry->id));
        title_width = MAXIMUM(title_width, utf8_width(entry->title));
    }
    const char *part = "";
    array_each (entry, &course->lessons) {
        if (entry->part && !string_equal(entry->part, part)) {
            part = entry->part;
            text_append(out, out->length ? "\n" : "");
            text_append_printable(out, part, 0);
            text_append(out, "\n");
        }
        text_append(out, "  ");
        text_append_printable(out, entry->id, id_width + 2);
        text_append_printable(out, entry->title, title_width + 2);
        text_format(out, tr_count(phrases, entry->step_count, "%d step", "%d steps"),
                    entry->step_count);
        text_append(out, "\n");
    }
}

int command_list(const Options *options)
{
    Diagnostics diagnostics = {0};
    const char *folder = options->operands.count ? options->operands.items[0] : NULL;
    const char *language = language_choose(options->language, &diagnostics);
    Phrases *phrases = phrases_of_interface(language, &diagnostics);
    Course *course = diagnostics.error_count ? NULL : course_load(folder, language, &diagnostics);

    Text text = {0};
    if (course && options->json)
        write_json(course, &text);
    else if (course)
        write_text(course, phrases, &text);
    int status = print_diagnostics(&diagnostics, course ? EXIT_FINE : EXIT_BAD_INPUT);
    course_free(course);
    phrases_free(phrases);
    return print_text(&text, status);
}
