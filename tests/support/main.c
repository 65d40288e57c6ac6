/* Runs one suite, against the binary and the data of the build folder that holds it. */
#include "base/text.h"
#include "platform/data.h"
#include "platform/file.h"
#include "support/suite.h"

#include <stdlib.h>

/* Only catches hangs: no test measures speed. */
enum { TIMEOUT_SECONDS = 300 };

const char *warpstep_binary(void)
{
    return getenv("WARPSTEP_BINARY");
}

int occurrences(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

static void export_build_path(const char *variable, const char *name)
{
    char *folder = executable_folder();
    char *path = string_format("%s/../%s", folder, name);
    setenv(variable, path, 1);
    free(path);
    free(folder);
}

int main(int count, char **words)
{
    export_build_path("WARPSTEP_BINARY", "warpstep");
    export_build_path("WARPSTEP_DATA", "warpstep-data");

    const char *name = count > 0 ? path_name(words[0]) : "tests";
    Suite *suite = suite_create(name);
    TCase *tests = tcase_create(name);
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    add_tests(tests);
    suite_add_tcase(suite, tests);

    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
