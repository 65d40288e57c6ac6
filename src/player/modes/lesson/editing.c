/* Making, taking up and setting aside copies. */
#include "player/modes/lesson/editing.h"

#include "platform/file.h"
#include "platform/text_file.h"
#include "player/modes/lesson/staging.h"

void editing_stop(LessonSession *session)
{
    free(session->copy);
    session->copy = NULL;
    session->options.edited_code = NULL;
    watch_clear(&session->watch);
    session_watch_files(session);
}

/* A talk keeps no progress, so there the step's clues alone name the file. */
static char *copy_path(const LessonSession *session, bool will_write)
{
    const PlayerOptions *options = &session->shell->options;
    const Outline *outline = &session->lesson->outline;
    if (options->progress)
        return progress_work_path(options->progress, outline, session->step, will_write);
    char *name = outline_work_name(outline, session->step);
    char *path = string_format("%s/%s.cu", options->work_folder, name);
    free(name);
    return path;
}

/* Returns true if it has taken up an earlier copy. A new one is the same as the code in use. */
static bool find_copy(LessonSession *session, bool may_write)
{
    assert(!session->copy);
    Shell *shell = session->shell;
    const char *folder = shell->options.work_folder;
    const char *code = session->stage ? session->stage->code : NULL;
    if (!code || !folder) {
        notify(shell, "%s", tr(shell->phrases, "This step has no code to edit."));
        return false;
    }
    char *path = copy_path(session, may_write);
    bool existed = path_is_file(path);
    if (existed || (may_write && folder_make(folder) && text_file_create(path, code))) {
        session->copy = path;
        watch_clear(&session->watch); /* Our own writing is no save. */
        session_watch_files(session);
        return existed;
    }
    if (may_write)
        notify(shell, tr(shell->phrases, "A copy cannot be written to %s."), path);
    free(path);
    return false;
}

static void start_copy(LessonSession *session, bool may_write, StagingSequel *sequel)
{
    if (!find_copy(session, may_write)) {
        sequel(session, NULL);
        return;
    }
    StageOptions options = session->options;
    options.edited_code = session->copy;
    staging_redo(session, options, sequel);
}

/* A talk shows the starter, whatever the speaker has tried before. */
void editing_resume_challenge(LessonSession *session, StagingSequel *sequel)
{
    const PlayerOptions *options = &session->shell->options;
    if (!options->presenting && options->work_folder)
        start_copy(session, false, sequel);
    else
        sequel(session, NULL);
}

static void toggle_solution(LessonSession *session, StagingSequel *sequel)
{
    StageOptions options = session->options;
    options.use_solution = !options.use_solution;
    options.edited_code = options.use_solution ? NULL : session->copy;
    session->shell->panel = PANEL_NONE;
    staging_redo(session, options, sequel);
}

void editing_toggle_solution(LessonSession *session)
{
    if (session_challenge(session))
        toggle_solution(session, staging_just_take);
}

static void take_and_edit(LessonSession *session, Stage *stage)
{
    staging_take(session, stage);
    request_editor(session->shell, session->copy);
}

static void take_and_copy(LessonSession *session, Stage *stage)
{
    staging_take(session, stage);
    if (session->copy)
        take_and_edit(session, NULL);
    else
        start_copy(session, true, take_and_edit);
}

/* The solution leaves the screen first, or the copy would be made from it. */
void editing_open(LessonSession *session)
{
    if (session->options.use_solution)
        toggle_solution(session, take_and_copy);
    else
        take_and_copy(session, NULL);
}

/* Moves NAME.cu to the first free NAME.N.cu, and returns that path; NULL if it cannot. */
static char *set_aside(const char *path)
{
    for (int number = 1;; number++) {
        char *aside =
            string_format("%.*s.%d.cu", (int)(strlen(path) - strlen(".cu")), path, number);
        bool is_free = !path_exists(aside);
        if (is_free && file_rename(path, aside))
            return aside;
        free(aside);
        if (is_free)
            return NULL;
    }
}

static void take_and_start_over(LessonSession *session, Stage *stage)
{
    if (staging_take(session, stage))
        start_copy(session, true, staging_just_take);
}

/* A challenge takes up its copy whenever it opens, so there the copy has to make way. */
void editing_undo(LessonSession *session)
{
    Shell *shell = session->shell;
    if (!session->copy)
        return;
    char *aside = session_challenge(session) ? set_aside(session->copy) : NULL;
    notify(shell, tr(shell->phrases, "Back to the original. Yours is in %s."),
           path_name(aside ? aside : session->copy));
    editing_stop(session);
    session->options.use_solution = false;
    staging_redo(session, session->options, aside ? take_and_start_over : staging_just_take);
    free(aside);
}

/* After the panel was closed, the key first brings back the hints that were already given. */
void editing_hint(LessonSession *session)
{
    Shell *shell = session->shell;
    const Challenge *challenge = session_challenge(session);
    if (!challenge || challenge->hints.count == 0) {
        notify(shell, "%s", tr(shell->phrases, "This step has no hints."));
        return;
    }
    if (session->hints_shown == 0 || shell->panel == PANEL_HINTS)
        session->hints_shown = MINIMUM(session->hints_shown + 1, challenge->hints.count);
    shell->panel = PANEL_HINTS;
}
