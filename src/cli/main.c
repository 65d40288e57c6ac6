/* Picks the command, checks that its options and operands fit it, and runs it. */
#include "base/suggest.h"
#include "cli/check/check.h"
#include "cli/commands.h"
#include "cli/grade/grade.h"
#include "cli/profile/command.h"
#include "platform/file.h"
#include "platform/text_file.h"
#include "platform/translation.h"

#include <limits.h>

typedef struct {
    const char *name; /* "" for opening something in the terminal. */
    const char *usage;
    const char *summary;
    const char *example;
    int least_operands, most_operands;
    unsigned option_groups;
    int (*run)(const Options *options);
} CommandLine;

enum { COMPILES = TAKES_GPU | TAKES_PROGRAM };

static int new_lesson(const Options *options);

static const CommandLine commands[] = {
    {"", "[LESSON | FOLDER | FILE.cu]", "open the course, a lesson or a program", "bank-conflicts",
     0, 1, COMPILES | TAKES_LANGUAGE | TAKES_LOOK | TAKES_STEP | TAKES_PLAYER | TAKES_OPEN,
     command_open},
    {"list", "[FOLDER]", "print the lessons", "--json", 0, 1, TAKES_JSON | TAKES_LANGUAGE,
     command_list},
    {"run", "FILE.cu [-- ARGS]", "run a CUDA program", "add.cu -- 1000", 1, 1, COMPILES | TAKES_RUN,
     command_run},
    {"profile", "FILE.cu [-- ARGS]", "explain where its time goes", "matmul.cu --gpu a100", 1, 1,
     COMPILES | TAKES_JSON | TAKES_PROFILE | TAKES_LOOK, command_profile},
    {"sanitize", "FILE.cu [-- ARGS]", "find its memory errors and races", "reduce.cu", 1, 1,
     COMPILES | TAKES_JSON, command_sanitize},
    {"occupancy", "--threads N", "count the blocks that fit on an SM",
     "--threads 256 --registers 40 --shared 8192", 0, 0,
     TAKES_GPU | TAKES_JSON | TAKES_OCCUPANCY | TAKES_LOOK, command_occupancy},
    {"new", "NAME", "write NAME.lua, a lesson to start from", "my-lesson", 1, 1, 0, new_lesson},
    {"check", "LESSON...", "find the faults of lessons or a course", "my-lesson.lua", 1, INT_MAX,
     TAKES_LANGUAGE | TAKES_CHECK, command_check},
    {"grade", "LESSON FILE.cu...", "mark answers to a challenge",
     "bank-conflicts *.cu --seeds 7,8 --format csv -o marks.csv", 2, INT_MAX,
     TAKES_LANGUAGE | TAKES_STEP | TAKES_JSON | TAKES_GRADE, command_grade},
    {"export", "LESSON --format NAME", "write a handout, a page or a recording",
     "coalescing --format html -o coalescing.html", 1, 1,
     TAKES_LANGUAGE | TAKES_LOOK | TAKES_STEP | TAKES_PLAYER | TAKES_EXPORT, command_export},
    {"notes", "", "follow a talk with the speaker's notes", "--theme light", 0, 0,
     TAKES_LANGUAGE | TAKES_LOOK, command_notes},
};

static int new_lesson(const Options *options)
{
    WordList reserved = {0};
    array_push(&reserved, "help");
    array_push(&reserved, "course");
    for (int i = 1; i < COUNT_OF(commands); i++)
        array_push(&reserved, commands[i].name);
    int status = command_new(options, &reserved);
    array_free(&reserved);
    return status;
}

/* "warpstep run", or plain "warpstep". */
static void append_invocation(const CommandLine *command, Text *out)
{
    text_format(out, "warpstep%s%s", *command->name ? " " : "", command->name);
}

static void describe_command(const CommandLine *command, Text *out)
{
    size_t start = out->length;
    text_append(out, "  ");
    append_invocation(command, out);
    text_format(out, " %s", command->usage);
    text_repeat(out, " ", MAXIMUM(2, 40 - (int)(out->length - start)));
    text_format(out, "%s\n", command->summary);
}

static int print_help(const CommandLine *command)
{
    Text text = {0};
    bool is_general = command == commands;
    if (is_general)
        text_append(&text, "Watch real CUDA C run on a simulated GPU, one cycle at a time.\n\n");
    text_append(&text, "Usage:\n");
    for (int i = 0; i < (is_general ? COUNT_OF(commands) : 1); i++)
        describe_command(command + i, &text);
    text_append(&text, "\nOptions:\n");
    options_describe(command->option_groups, &text);
    text_append(&text, "\nExample:\n  ");
    append_invocation(command, &text);
    text_format(&text, " %s\n", command->example);
    if (is_general)
        text_append(&text, "\n'warpstep COMMAND --help' shows a command's own options.\n");
    return print_text(&text, EXIT_FINE);
}

/* Takes the command's name off the operands. */
static const CommandLine *take_command(Options *options)
{
    if (options->operands.count && string_equal(options->operands.items[0], "help")) {
        array_remove(&options->operands, 0);
        options->help = true;
    }
    for (int i = 1; i < COUNT_OF(commands) && options->operands.count; i++) {
        if (string_equal(commands[i].name, options->operands.items[0])) {
            array_remove(&options->operands, 0);
            return &commands[i];
        }
    }
    return commands;
}

/* The command that the first operand misspells; NULL if it may well be something to open. */
static const char *misspelt_command(const Options *options)
{
    if (!options->operands.count || path_is_folder(options->operands.items[0]))
        return NULL;
    Suggestion suggestion = {.typed = options->operands.items[0]};
    for (int i = 1; i < COUNT_OF(commands); i++)
        suggestion_offer(&suggestion, commands[i].name);
    /* A lesson's id may resemble a command, but never this closely. */
    return options->operands.count > 1 || suggestion.distance <= 1 ? suggestion.best : NULL;
}

static int run_command(const CommandLine *command, const Options *options)
{
    const char *space = *command->name ? " " : "";
    const char *meant = command == commands ? misspelt_command(options) : NULL;
    if (meant)
        return print_error("there is no command '%s'; did you mean '%s'?",
                           options->operands.items[0], meant);
    const char *stray = options_outside(options, command->option_groups);
    if (stray)
        return print_error("%s does not apply here; see 'warpstep%s%s --help'", stray, space,
                           command->name);
    if (options->operands.count < command->least_operands)
        return print_error("something is missing: warpstep %s %s", command->name, command->usage);
    if (options->operands.count > command->most_operands)
        return print_error("'%s' is one word too many: warpstep%s%s %s",
                           options->operands.items[command->most_operands], space, command->name,
                           command->usage);
    if (options->step == 0)
        return print_error("steps are numbered from 1");
    if (!text_files_are_in(options->encoding))
        return print_error("there is no encoding '%s'; 'iconv -l' lists this computer's",
                           options->encoding);
    Diagnostics diagnostics = {0};
    print_in_language(language_choose(options->language, &diagnostics));
    if (diagnostics.error_count)
        return print_diagnostics(&diagnostics, EXIT_BAD_INPUT);
    return command->run(options);
}

static int dispatch(Options *options)
{
    const CommandLine *command = take_command(options);
    if (options->help)
        return print_help(command);
    if (options->version) {
        Text text = {0};
        text_append(&text, "warpstep " WARPSTEP_VERSION "\n");
        return print_text(&text, EXIT_FINE);
    }
    /* Where there is no program to take them, the words after "--" are files. */
    if (!(command->option_groups & TAKES_PROGRAM) || !options->operands.count) {
        array_each (word, &options->program_arguments)
            array_push(&options->operands, *word);
        array_free(&options->program_arguments);
    }
    return run_command(command, options);
}

int main(int count, char **words)
{
    Options options;
    Diagnostics diagnostics = {0};
    int status = options_parse(&options, count - 1, words + 1, &diagnostics)
                     ? dispatch(&options)
                     : print_diagnostics(&diagnostics, EXIT_BAD_INPUT);
    options_free(&options);
    return status;
}
