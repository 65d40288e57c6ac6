/* What scripts, lessons and saved files may rely on. The samples in this folder stand for things
 * that users wrote against a release: add to them, but never change one to make a test pass. */
#include "base/text.h"
#include "support/command.h"
#include "support/suite.h"

#define PROGRAM "tests/frozen/program.cu", "-DSTEP=2"
#define LESSON "tests/frozen/lesson-1.lua"

static const struct {
    const char *words[14];
    int status;
    const char *keys; /* Each follows a space. */
} commands[] = {
    {{"list", "--json"}, 0, " lessons id title steps summary part needs"},
    {{"occupancy", "--threads", "256", "--registers", "32", "--shared", "0", "--json", "--gpu",
      "tests/frozen/machine-1.lua"},
     0,
     " gpu blocks_per_sm warps_per_sm limited_by occupancy_percent blocks_allowed"},
    {{"profile", PROGRAM, "--json", "--cold", "--gpu", "t4", "--maxrregcount", "32"},
     0,
     " stdout microseconds launches transfers kernel cycles registers instructions active_lanes"
     " divergent_branches global_load_requests global_load_sectors global_store_requests"
     " global_store_sectors shared_load_wavefronts shared_store_wavefronts shared_bank_conflicts"
     " stalls lines direction bytes start_us end_us"
     " gpu exit_status advice full_name estimated device stream file line grid block spilled_bytes"
     " local_bytes shared_bytes blocks_per_sm warps_per_sm limited_by occupancy_percent percent"
     " achieved_occupancy_percent l1_hit_percent l2_hit_percent flops_per_byte pageable migration"
     " page_faults long_scoreboard short_scoreboard wait barrier math_pipe_throttle mio_throttle"
     " lg_throttle branch_resolving no_instruction not_selected"},
    {{"sanitize", "--json", PROGRAM},
     1,
     " findings kind lines message notes file kernel launch block thread stdout exit_status"},
    {{"grade", LESSON, "tests/frozen/answer.cu", "--step", "6", "--seeds", "1,2", "--json"},
     0,
     " lesson step seeds submissions file verdict score max_score goals name status output"},
    {{"run", PROGRAM, "-O0", "-I", ".", "-arch=sm_90", "--fast", "--", "word"}, 7, ""},
    {{"run", PROGRAM, "--kernel", "count", "--grid", "2", "--block", "32"}, 0, ""},
    {{"run", "tests/frozen/program.cu"}, 2, ""},
    {{"check", LESSON, "tests/frozen/names-1.lua"}, 0, ""},
    {{"export", LESSON, "--format", "svg", "--step", "1", "--theme", "light", "--ascii"}, 0, ""},
};

START_TEST(a_command_keeps_its_flags_status_and_keys)
{
    Finished finished = run_warpstep("", commands[_i].words);
    assert_status(finished, commands[_i].status);
    for (const char *key = commands[_i].keys; *key++; key += strcspn(key, " ")) {
        char *quoted = string_format("\"%.*s\":", (int)strcspn(key, " "), key);
        assert_contains(finished.out, quoted);
        free(quoted);
    }
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_command_keeps_its_flags_status_and_keys, 0, COUNT_OF(commands));
}
