/* `warpstep [LESSON | FOLDER | FILE.cu]`: opens it in the terminal. */
#include "cli/open.h"

#include "cli/commands.h"
#include "cli/common/job.h"
#include "lesson/course.h"
#include "platform/clock.h"
#include "platform/data.h"
#include "platform/environment.h"
#include "platform/file.h"
#include "platform/translation.h"
#include "tui/tui.h"

static bool build_program(const void *context, BuildOptions wanted, Build *build,
                          Diagnostics *diagnostics)
{
    Options options = *(const Options *)context;
    options.unoptimised = wanted.sanitize || options.unoptimised != wanted.flip_optimiser;
    options.sanitize = wanted.sanitize;
    Job *job = job_new(&options, diagnostics);
    if (!job)
        return false;
    *build = (Build){.system = job->system, .owner = job};
    build->system.timed = true;
    build->system.sanitize = wanted.sanitize;
    build->system.write = NULL;
    return true;
}

static void release_program(Build *build)
{
    job_free(build->owner);
}

ProgramBuilder program_builder(const Options *options)
{
    return (ProgramBuilder){.path = options->operands.items[0],
                            .build = build_program,
                            .release = release_program,
                            .context = options,
                            .first = {.sanitize = options->sanitize}};
}

/* Any file that is no lesson is taken for a program, whatever its name. */
static bool is_program(const char *name)
{
    if (string_ends_with(name, ".lua"))
        return false;
    return string_ends_with(name, ".cu") || (strpbrk(name, "./") && !path_is_folder(name));
}

/* Whether `name` is no lesson, but a program without its suffix. */
static bool lacks_suffix(const char *name)
{
    char *folder = data_path("lessons");
    char *lesson = string_format("%s/%s.lua", folder, name),
         *program = string_format("%s.cu", name);
    bool lacks = path_is_file(program) && !path_is_file(lesson);
    free(program);
    free(lesson);
    free(folder);
    return lacks;
}

static bool open_operand(Player *player, const char *name, const Options *options,
                         Diagnostics *diagnostics)
{
    bool is_lesson = name && !is_program(name) && !name_is_course(name);
    if (is_lesson && lacks_suffix(name)) {
        report_error(diagnostics, NO_SPAN, "there is no lesson '%s'; did you mean '%s.cu'?", name,
                     name);
        return false;
    }
    if (options->step != NONE && !is_lesson) {
        report_error(diagnostics, NO_SPAN, "--step needs a lesson, as in 'warpstep pcie --step 3'");
        return false;
    }
    const char *stray = options_outside(options, TAKES_STEP | TAKES_PLAYER);
    if (stray && !(name && is_program(name))) {
        report_error(diagnostics, NO_SPAN,
                     "%s needs a .cu file; a lesson chooses its own machine and code", stray);
        return false;
    }
    if (is_lesson)
        return player_open_lesson(player, name, options->step == NONE ? NONE : options->step - 1,
                                  diagnostics);
    if (!name || name_is_course(name))
        return player_open_course(player, name, diagnostics);
    ProgramBuilder builder = program_builder(options);
    return player_open_program(player, &builder, diagnostics);
}

static bool open_notes(Player *player, const char *name, const Options *options,
                       Diagnostics *diagnostics)
{
    (void)name, (void)options, (void)diagnostics;
    player_open_notes(player);
    return true;
}

typedef bool Opener(Player *player, const char *name, const Options *options,
                    Diagnostics *diagnostics);

static int play(Opener *open, const Options *options, const char *name,
                const PlayerOptions *player_options)
{
    Diagnostics diagnostics = {0};
    Player *player = player_new(player_options);
    int status = EXIT_FINE;
    if (open(player, name, options, &diagnostics)) {
        diagnostics_free(&diagnostics);
        TuiOptions look = {.theme = options_theme(options),
                           .detect_theme = !options->theme,
                           .high_contrast = options->present};
        const char *problem = tui_problem() ? tui_problem() : tui_run(player, look);
        status = problem ? print_error("%s", problem) : EXIT_FINE;
    } else {
        status = print_diagnostics(&diagnostics, EXIT_BAD_INPUT);
    }
    player_free(player);
    return status;
}

/* A visible folder, since the student is to find their work again. */
static char *work_folder(void)
{
    char *home = home_folder(), *folder = string_format("%s/warpstep-work", home);
    free(home);
    return folder;
}

/* In a folder that only this user can write, and apart from the progress. */
static char *cue_path(bool make_folder)
{
    char *folder = cache_folder();
    if (make_folder)
        folder_make_private(folder);
    char *path = string_format("%s/cue", folder);
    free(folder);
    return path;
}

static int open_in_terminal(Opener *open, const Options *options)
{
    const char *name = options->operands.count > 0 ? options->operands.items[0] : NULL;
    Diagnostics diagnostics = {0};
    bool has_utf8 = tui_choose_locale();
    const char *language = language_choose(options->language, &diagnostics);
    if (language && !has_utf8 && options->language)
        report_error(&diagnostics, NO_SPAN,
                     "--lang %s needs a UTF-8 locale, such as LC_ALL=C.UTF-8", options->language);
    language = has_utf8 ? language : NULL;
    Phrases *phrases =
        diagnostics.error_count == 0 ? phrases_of_interface(language, &diagnostics) : NULL;
    if (diagnostics.error_count > 0)
        return print_diagnostics(&diagnostics, EXIT_BAD_INPUT);
    diagnostics_free(&diagnostics);

    /* A talk leaves the speaker's own progress alone. */
    bool keeps_progress = open == open_operand && !options->present && !tui_problem();
    char *folder = work_folder(), *cue = cue_path(options->present && !tui_problem());
    PlayerOptions player_options = {
        .language = language,
        .phrases = phrases,
        .progress = keeps_progress ? progress_open(folder) : NULL,
        .work_folder = folder,
        .presenting = options->present,
        .ascii = options->ascii || !has_utf8,
        .cue_path = cue,
        .start_seconds = calendar_seconds(),
    };
    int status = play(open, options, name, &player_options);
    if (player_options.progress)
        progress_free(player_options.progress);
    phrases_free(phrases);
    free(folder);
    free(cue);
    return status;
}

int command_open(const Options *options)
{
    return open_in_terminal(open_operand, options);
}

int command_notes(const Options *options)
{
    return open_in_terminal(open_notes, options);
}
