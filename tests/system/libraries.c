/* The C and C++ libraries of simulated programs. Each program in library/ lies beside what it
 * prints when built with g++ and glibc, or with nvcc. */
#include "platform/file.h"
#include "support/command.h"
#include "support/computer.h"
#include "support/suite.h"

static Finished run_main(const char *input, const char *body)
{
    char *text = string_format("#include <errno.h>\n#include <iostream>\n#include <vector>\n"
                               "int main() {\n%s\n}\n",
                               body);
    const char *path = scratch_file("main.cu", text);
    free(text);
    return run_warpstep(input, (const char *[]){"run", path, NULL});
}

START_TEST(programs_print_what_they_print_natively)
{
    setenv("SCRATCH_FILE", scratch_path("data.txt"), 1);
    Paths programs = find_files("tests/system/library/*.cu");
    array_each (path, &programs) {
        char *expected = string_format("%.*sout", (int)(strlen(*path) - strlen("cu")), *path);
        Finished run = warpstep("run", _i ? "-O0" : "-O3", *path);
        assert_status(run, 0);
        ck_assert_str_eq(run.out, read_whole(expected));
        free(expected);
    }
}

START_TEST(every_header_compiles_by_itself)
{
    Paths headers = find_files("assets/include/*");
    array_each (path, &headers) {
        char *text = string_format("#include <%s>\nint main() {}\n", path_name(*path));
        if (path_is_file(*path))
            assert_status(warpstep("run", scratch_file("main.cu", text)), 0);
        free(text);
    }
}

START_TEST(the_users_macros_leave_our_headers_alone)
{
    const char *path =
        scratch_file("main.cu", "#define items 3\n#define T\n#include <vector>\n"
                                "int main() { return std::vector<int>(items).size(); }");
    assert_status(warpstep("run", "-Dcount=5", path), 3);
}

START_TEST(standard_input_is_read)
{
    Finished run = run_main("3 4.5 rest\n", "int a; double b; scanf(\"%d\", &a); std::cin >> b;"
                                            "printf(\"%d %g%c\", a, b, getchar());");
    ck_assert_str_eq(run.out, "3 4.5 ");
}

START_TEST(the_description_of_the_real_processor_is_empty)
{
    ck_assert_str_eq(run_main("", "printf(\"%d\", fgetc(fopen(\"/proc/cpuinfo\", \"r\")));").out,
                     "-1");
}

START_TEST(a_program_cannot_reach_warpstep_or_a_shell)
{
    Finished run = run_main("", "printf(\"%d %d\", fopen(\"/proc/self/mem\", \"r\") == NULL,"
                                "system(\"echo started\"));");
    ck_assert_str_eq(run.out, "1 -1");
}

START_TEST(files_are_written_once_and_only_where_allowed)
{
    const char *path = scratch_path("log.txt");
    char *code = string_format("int main() { FILE *log = fopen(\"%s\", \"a\");"
                               "if (log) fputs(\"once\", log); return !log + !getenv(\"PATH\"); }",
                               path);
    Computer *computer = computer_new("classroom", code);
    System *confined = computer_run(computer);
    ck_assert_int_eq(system_exit_status(confined), 2);
    ck_assert(!path_is_file(path));
    system_free(confined);

    computer->options.may_use_files = true;
    History *history = history_new(&computer->options, 0);
    ck_assert(history_explore(history, INT32_MAX) && history_seek(history, 0, INT32_MAX));
    ck_assert(history_seek(history, history_outcome(history)->last_cycle, INT32_MAX));
    ck_assert_int_eq(system_exit_status(history_system(history)), 0);
    history_free(history);
    ck_assert_str_eq(read_whole(path), "once");
    computer_free(computer);
    free(code);
}

static const char *const mistakes[][2] = {
    {"char *p = (char *)malloc(4); free(p); free(p);", "was already freed"},
    {"char *p = (char *)malloc(4); free(p + 1);", "in the middle of an allocation"},
    {"int x; free(&x);", "did not come from malloc"},
    {"void *p; cudaMalloc(&p, 4); free(p);", "release it with cudaFree"},
    {"int x = 0; sscanf(\"1\", \"%d\", x);", "is an & missing?"},
    {"printf(\"%s\", 65);", "needs a string, but is given the number 65"},
    {"fgetc(fopen(\"/no/such/file\", \"r\"));", "did fopen fail"},
    {"assert(1 + 1 == 3);", "`1 + 1 == 3` failed"},
    {"std::vector<int>(3).at(3);", "(which is 3) >= this->size()"},
    {"std::stoi(\"99999999999\");", "nothing catches this exception: stoi"},
    {"int n = -1; std::vector<int> v(n);", "larger than max_size()"},
    {"std::vector<int> v; v.pop_back();", "an empty container"},
    {"std::string f; for (int i = 0; i < 65; i++) f += \"%1048576p\"; void *none[65] = {};"
     "vsnprintf(NULL, 0, f.c_str(), (char *)none);",
     "limit of 64 MiB"},
    {"snprintf(NULL, 0, \"%1048577d\", 1);", "limit of 1048576"},
};

START_TEST(mistakes_are_explained_at_the_users_line)
{
    Finished run = run_main("", mistakes[_i][0]);
    ck_assert_int_ne(run.status, 0);
    assert_contains(run.err, "main.cu:5:");
    assert_contains(run.err, mistakes[_i][1]);
}

START_TEST(a_virtual_call_on_the_other_side_is_explained)
{
    const char *path =
        scratch_file("main.cu", "struct A { __device__ virtual void f() {} };\n"
                                "__global__ void call(A copy) { A *volatile a = &copy; a->f(); }\n"
                                "int main() { call<<<1, 1>>>(A()); cudaDeviceSynchronize(); }");
    assert_contains(warpstep("run", path).err,
                    "a virtual function of an object that the host made");
}

START_TEST(the_halves_of_a_wide_warp_vote_apart)
{
    const char *path = scratch_file(
        "main.cu",
        "#include <cooperative_groups.h>\n"
        "using namespace cooperative_groups;\n"
        "__managed__ int count;\n"
        "__global__ void vote() { auto tile = tiled_partition<32>(this_thread_block());\n"
        "    atomicAdd(&count, tile.any(threadIdx.x == 40)); }\n"
        "int main() { vote<<<1, 64>>>(); cudaDeviceSynchronize(); return count; }");
    assert_status(warpstep("run", "--gpu", "mi100", path), 32);
}

START_TEST(the_widest_field_is_printed)
{
    ck_assert_str_eq(run_main("", "std::cout << snprintf(NULL, 0, \"%1048576d\", 1);").out,
                     "1048576");
}

START_TEST(a_lab_reads_its_data_and_checks_its_solution)
{
    const char *lab = scratch_file(
        "lab.cu",
        "#include <wb.h>\nint main(int argc, char **argv) {"
        "wbArg_t args = wbArg_read(argc, argv); int rows, columns;"
        "wbTime_start(Generic, \"Reading\");"
        "float *a = (float *)wbImport(wbArg_getInputFile(args, 0), &rows, &columns);"
        "wbTime_stop(Generic, \"Reading\"); wbLog(TRACE, rows, \" x \", columns);"
        "wbSolution(args, a, rows, columns); a[1]++; wbSolution(args, a, rows, columns); }");
    const char *data = scratch_file("input.raw", "1 2\n0.5 3\n");
    Finished run = warpstep("run", lab, "--", "-i", data, "-e", data);
    assert_contains(run.out, "ms: Reading\nTRACE: 1 x 2\nThe solution is correct\n"
                             "The solution is wrong at index 1: 4 is not 3\n");
}

START_TEST(a_lab_is_judged_as_libwb_judges_it)
{
    const char *lab = scratch_file(
        "lab.cu", "#include <wb.h>\nint main(int argc, char **argv) {"
                  "wbArg_t args = wbArg_read(argc, argv); float a[] = {0.625, 1000.25};"
                  "wbSolution(args, a, 1, 2); a[1] = 1000; wbSolution(args, a, 2, 1);"
                  "wbSolution(args, a, 1, 2); cout << flush; }");
    const char *output = scratch_path("output.raw");
    Finished run = warpstep("run", lab, "--", "-e", scratch_file("expected.raw", "1 2\n0.5 1000\n"),
                            "-o", output);
    ck_assert_str_eq(run.out, "The solution is wrong at index 1: 1000.25 is not 1000\n"
                              "The solution has 2 rows, but 1 were expected\n"
                              "The solution is correct\n");
    ck_assert_str_eq(read_whole(output), "1 2\n0.625000 1000.000000\n");
}

START_TEST(a_lab_reads_and_checks_an_image)
{
    const char *lab = scratch_file(
        "lab.cu", "#include <gputk.h>\nint main(int argc, char **argv) {"
                  "gpuTKArg_t args = gpuTKArg_read(argc, argv);"
                  "gpuTKImage_t image = gpuTKImport(gpuTKArg_getInputFile(args, 0));"
                  "gpuTKLog(TRACE, gpuTKImage_getWidth(image), ' ', gpuTKImage_getData(image)[3]);"
                  "gpuTKExport(args.expected, image); gpuTKSolution(args, image);"
                  "gpuTKImage_getData(image)[4] = 2; gpuTKSolution(args, image); }");
    const char *image = scratch_file("input.ppm", "P6\n# a comment\n2 1\n255\n\nab333");
    Finished run = warpstep("run", lab, "--", "-i", image, "-e", scratch_path("output.ppm"));
    assert_contains(
        run.out,
        "TRACE: 2 0.2\nThe solution is correct\nThe solution is wrong at index 4: 1 is not 0.2");
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, programs_print_what_they_print_natively, 0, 2);
    tcase_add_test(tests, every_header_compiles_by_itself);
    tcase_add_test(tests, the_users_macros_leave_our_headers_alone);
    tcase_add_test(tests, standard_input_is_read);
    tcase_add_test(tests, the_description_of_the_real_processor_is_empty);
    tcase_add_test(tests, a_program_cannot_reach_warpstep_or_a_shell);
    tcase_add_test(tests, files_are_written_once_and_only_where_allowed);
    tcase_add_loop_test(tests, mistakes_are_explained_at_the_users_line, 0, COUNT_OF(mistakes));
    tcase_add_test(tests, a_lab_reads_its_data_and_checks_its_solution);
    tcase_add_test(tests, a_lab_is_judged_as_libwb_judges_it);
    tcase_add_test(tests, a_lab_reads_and_checks_an_image);
    tcase_add_test(tests, a_virtual_call_on_the_other_side_is_explained);
    tcase_add_test(tests, the_halves_of_a_wide_warp_vote_apart);
    tcase_add_test(tests, the_widest_field_is_printed);
}
