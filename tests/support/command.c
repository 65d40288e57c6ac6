/* Child processes whose input and output are files in the test's own folder. */
#include "support/command.h"

#include "base/text.h"
#include "support/suite.h"

#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* Each test runs in a process of its own, so these are the test's. */
static Arena arena;
static char folder[] = "/tmp/warpstep-test-XXXXXX";
static pid_t folder_owner;

static void remove_folder(void)
{
    if (folder_owner != getpid())
        return;
    pid_t child = fork();
    if (child == 0) {
        execlp("rm", "rm", "-rf", folder, (char *)NULL);
        _exit(127);
    }
    waitpid(child, NULL, 0);
}

const char *scratch_path(const char *name)
{
    if (!folder_owner) {
        ck_assert_ptr_nonnull(mkdtemp(folder));
        folder_owner = getpid();
        atexit(remove_folder);
    }
    return arena_format(&arena, "%s/%s", folder, name);
}

const char *scratch_file(const char *name, const char *contents)
{
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "w");
    ck_assert_msg(file && fputs(contents, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
    return path;
}

const char *read_whole(const char *path)
{
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file, "cannot read %s", path);
    Text text = {0};
    char buffer[4096];
    for (size_t count; (count = fread(buffer, 1, sizeof buffer, file));)
        text_append_bytes(&text, buffer, count);
    fclose(file);
    const char *contents = arena_substring(&arena, text_string(&text), text.length);
    text_free(&text);
    return contents;
}

Paths find_files(const char *pattern)
{
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0) {
        fprintf(stderr, "no file matches %s\n", pattern);
        exit(EXIT_FAILURE);
    }
    Paths paths = {0};
    for (size_t i = 0; i < found.gl_pathc; i++)
        arena_push(&arena, &paths, arena_string(&arena, found.gl_pathv[i]));
    globfree(&found);
    return paths;
}

void cap_resources(void)
{
#ifndef HAS_ADDRESS_SANITIZER /* Which reserves terabytes. */
    setrlimit(RLIMIT_AS, &(struct rlimit){1 << 30, 1 << 30});
#endif
    const char *seconds = getenv("LIMIT_SECONDS");
    if (seconds) {
        rlim_t most = strtoul(seconds, NULL, 10);
        ck_assert_int_eq(setrlimit(RLIMIT_CPU, &(struct rlimit){most, most}), 0);
    }
}

Finished run_program(const char *input, const char *const *words)
{
    const char *streams[] = {scratch_file(".in", input), scratch_file(".out", ""),
                             scratch_file(".err", "")};
    pid_t child = fork();
    if (child == 0) {
        for (int i = 0; i < COUNT_OF(streams); i++)
            dup2(open(streams[i], O_RDWR | O_CLOEXEC), i);
        execvp(words[0], (char *const *)words);
        _exit(127);
    }
    int status = 0;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    return (Finished){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                      read_whole(streams[1]), read_whole(streams[2]), WIFSIGNALED(status)};
}

Finished run_warpstep(const char *input, const char *const *words)
{
    Paths all = {0};
    arena_push(&arena, &all, warpstep_binary());
    do
        arena_push(&arena, &all, *words);
    while (*words++);
    return run_program(input, all.items);
}
