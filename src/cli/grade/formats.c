/* A class's marks as a table, CSV, JSON or Gradescope's results. */
#include "cli/grade/formats.h"

#include "base/json.h"
#include "base/utf8.h"

static const Challenge *challenge_of(const Marks *marks)
{
    return &marks->assignment->solved->challenge;
}

static void write_feedback_lines(const Marks *marks, const Report *report, Text *out)
{
    /* What follows a wrong result only says that it does not count yet. */
    int count = report->grade == GRADE_PARTIAL ? challenge_of(marks)->goals.count : 2;
    for (int i = 0; i < count; i++) {
        bool repeats = i > 0 && string_equal(report->feedback[i], report->feedback[i - 1]);
        if (report->is_met[i] || (repeats && report->grade != GRADE_PARTIAL) ||
            (!*report->feedback[i] && report->grade != GRADE_PARTIAL))
            continue;
        text_append(out, "    not met: ");
        text_append_printable(out, challenge_of(marks)->goals.items[i].text, 0);
        text_append(out, *report->feedback[i] ? ". " : "");
        text_append_printable(out, report->feedback[i], 0);
        text_append(out, "\n");
    }
}

void marks_write_table(const Marks *marks, Text *out)
{
    int width = 0, passed = 0;
    for (int i = 0; i < marks->count; i++)
        width = MAXIMUM(width, utf8_width(marks->paths[i]));
    for (int i = 0; i < marks->count; i++) {
        const Report *report = &marks->reports[i];
        text_append_printable(out, marks->paths[i], width + 2);
        text_format(out, "%g/%g  %s\n", assignment_points(marks->assignment, report),
                    assignment_points(marks->assignment, NULL), grade_name(report->grade));
        write_feedback_lines(marks, report, out);
        passed += report->grade == GRADE_PASSED;
    }
    text_format(out, "\n%d of %d passed\n", passed, marks->count);
}

/* A spreadsheet would run a cell that starts like a formula, or turn it into a number or a date;
 * a leading apostrophe keeps it text. */
static void write_cell(Text *out, const char *separator, const char *words)
{
    Text plain = {0};
    text_append_printable(&plain, words, 0);
    const char *cell = text_string(&plain), *start = cell + strspn(cell, " ");
    bool is_risky = *start && (strchr("=+-@", *start) || !start[strspn(start, "0123456789./:eE-")]);
    text_format(out, "%s\"%s", separator, is_risky ? "'" : "");
    for (; *cell; cell++)
        text_append_bytes(out, *cell == '"' ? "\"\"" : cell, *cell == '"' ? 2 : 1);
    text_append(out, "\"");
    text_free(&plain);
}

void marks_write_csv(const Marks *marks, Text *out)
{
    const Challenge *challenge = challenge_of(marks);
    text_append(out, "file,verdict,score,max_score");
    for (int i = 0; i < challenge->goals.count; i++) {
        write_cell(out, ",", challenge->goals.items[i].text);
        text_format(out, ",feedback_%d", i + 1);
    }
    for (int row = 0; row < marks->count; row++) {
        const Report *report = &marks->reports[row];
        write_cell(out, "\r\n", marks->paths[row]);
        text_format(out, ",%s,%g,%g", grade_name(report->grade),
                    assignment_points(marks->assignment, report),
                    assignment_points(marks->assignment, NULL));
        for (int i = 0; i < challenge->goals.count; i++) {
            text_format(out, ",%g", report->is_met[i] ? challenge->goals.items[i].points : 0);
            write_cell(out, ",", report->feedback[i]);
        }
    }
    text_append(out, "\r\n");
}

/* Each goal is an object with the keys that Gradescope gives a test. */
static void write_goals(Json *json, const char *key, const Marks *marks, const Report *report)
{
    json_begin_array(json, key);
    for (int i = 0; i < challenge_of(marks)->goals.count; i++) {
        const Goal *goal = &challenge_of(marks)->goals.items[i];
        json_begin_object(json, NULL);
        json_string(json, "name", goal->text);
        json_string(json, "status", report->is_met[i] ? "passed" : "failed");
        json_number(json, "score", report->is_met[i] ? goal->points : 0);
        json_number(json, "max_score", goal->points);
        json_string(json, "output", report->feedback[i]);
        json_end_object(json);
    }
    json_end_array(json);
}

void marks_write_json(const Marks *marks, Text *out)
{
    const Assignment *assignment = marks->assignment;
    Json json = {.out = out};
    json_begin_object(&json, NULL);
    json_string(&json, "lesson", assignment->lesson->id);
    json_integer(&json, "step", assignment->step + 1);
    json_begin_array(&json, "seeds");
    array_each (seed, &assignment->seeds)
        json_integer(&json, NULL, *seed);
    json_end_array(&json);
    json_begin_array(&json, "submissions");
    for (int i = 0; i < marks->count; i++) {
        json_begin_object(&json, NULL);
        json_string(&json, "file", marks->paths[i]);
        json_string(&json, "verdict", grade_name(marks->reports[i].grade));
        json_number(&json, "score", assignment_points(assignment, &marks->reports[i]));
        json_number(&json, "max_score", assignment_points(assignment, NULL));
        write_goals(&json, "goals", marks, &marks->reports[i]);
        json_end_object(&json);
    }
    json_end_array(&json);
    json_end_object(&json);
}

void marks_write_gradescope(const Marks *marks, Text *out)
{
    Json json = {.out = out};
    json_begin_object(&json, NULL);
    json_number(&json, "score", assignment_points(marks->assignment, marks->reports));
    json_string(&json, "output", grade_name(marks->reports->grade));
    json_string(&json, "output_format", "text");
    json_string(&json, "test_output_format", "text");
    write_goals(&json, "tests", marks, marks->reports);
    json_end_object(&json);
}
