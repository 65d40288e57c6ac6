/* The CUDA runtime, through `run`. Each program in runtime/ checks itself with EXPECT, and says in
 * comments what must be on standard error and which exit status it must have. */
#include "support/command.h"
#include "support/suite.h"

#include "base/text.h"
#include "system/description/errors.h"
#include "system/runtime/attributes.h"

static void check_program(const char *path, const char *machine, const char *option)
{
    const char *text = read_whole(path);
    const char *status = strstr(text, "// status: ");
    Finished run = warpstep("run", path, "--gpu", machine, option);
    ck_assert_msg(!strstr(run.out, "FAILED"), "%s:\n%.3000s", path, run.out);
    assert_status(run, status ? (int)strtol(strchr(status, ':') + 1, NULL, 10) : 0);
    const char *mark = "// stderr: ";
    ck_assert_msg(strstr(text, mark) || !*run.err, "%s:\n%.3000s", path, run.err);
    for (const char *at = strstr(text, mark); at; at = strstr(at + 1, mark)) {
        Text wanted = {0};
        text_append_bytes(&wanted, at + strlen(mark), strcspn(at, "\n") - strlen(mark));
        assert_contains(run.err, text_string(&wanted));
        text_free(&wanted);
    }
}

START_TEST(programs_meet_their_own_expectations)
{
    const char *machine = scratch_file("two.lua", "return { base = 'h100', gpus = 2 }");
    Paths programs = find_files("tests/system/runtime/*.cu");
    array_each (path, &programs)
        check_program(*path, machine, _i ? "-O0" : NULL);
}
END_TEST

START_TEST(random_calls_with_odd_arguments_only_fail)
{
    const char *machine = scratch_file("three.lua", "return { base = 'classroom', gpus = 3 }");
    static const char *const commands[] = {"run", "sanitize", "profile"};
    for (char seed[] = "a"; seed[0] < 'i'; seed[0]++) {
        Finished run =
            warpstep(commands[_i], "tests/system/odd_calls.cu", "--gpu", machine, "--", seed);
        ck_assert_msg(run.status <= 1, "seed %s: status %d\n%.3000s", seed, run.status, run.err);
        assert_contains(run.out, "done\n");
    }
}
END_TEST

START_TEST(the_header_has_the_same_error_codes)
{
    Text program = {0};
#define X(ours, code, name, words) \
    text_format(&program, "static_assert(%s == %d, \"\");\n", name, code);
    CUDA_ERRORS(X)
#undef X
    text_append(&program, "int main() {}");
    assert_status(warpstep("run", scratch_file("codes.cu", text_string(&program))), 0);
    text_free(&program);
}
END_TEST

/* The header marks the attributes that it leaves to the machine: no more and no fewer than ours. */
START_TEST(the_header_has_the_same_device_attributes)
{
    Text program = {0};
    text_append(&program, "bool is_ours(int number) {\n");
#define X(name, number)                                                                      \
    text_format(&program, "static_assert(%s == %d, \"\"); if (number == %d) return true;\n", \
                #name, name, name);
    DEVICE_ATTRIBUTES(X)
#undef X
    text_append(
        &program,
        "return false; }\n"
        "#define CHECK(Type, field, Name, number, value) \\\n"
        "    if (is_ours(number) != (__fixed_attribute(number, 0) == __MACHINE)) puts(#Name);\n"
        "int main() { __PROPERTIES(CHECK) __PROPERTY_ELEMENTS(CHECK) }");
    Finished run = warpstep("run", scratch_file("attributes.cu", text_string(&program)));
    assert_status(run, 0);
    ck_assert_str_eq(run.out, "");
    text_free(&program);
}
END_TEST

static const char timing_lab[] =
    "template <int PAD> __global__ void turn(float *out) {\n"
    "    __shared__ float tile[32][32 + PAD];\n"
    "    for (int y = 0; y < 32; y++) tile[threadIdx.x][y] = y;\n"
    "    __syncthreads();\n"
    "    float sum = 0;\n"
    "    for (int y = 0; y < 32; y++) sum += tile[31 - threadIdx.x][y];\n"
    "    out[blockIdx.x * 32 + threadIdx.x] = sum;\n"
    "}\n"
    "template <int PAD> float time(float *out) {\n"
    "    cudaEvent_t start, stop; float ms;\n"
    "    cudaEventCreate(&start); cudaEventCreate(&stop);\n"
    "    cudaEventRecord(start); turn<PAD><<<1000, 32>>>(out); cudaEventRecord(stop);\n"
    "    cudaEventSynchronize(stop); cudaEventElapsedTime(&ms, start, stop);\n"
    "    return ms;\n"
    "}\n"
    "int main() {\n"
    "    float *out; cudaMalloc(&out, 128000);\n"
    "    puts(time<1>(out) < 0.8f * time<0>(out) ? \"padding wins\" : \"no difference\");\n"
    "}\n";

START_TEST(a_program_that_reads_the_time_is_timed)
{
    const char *path = scratch_file("lab.cu", timing_lab);
    Finished timed = warpstep("run", path);
    ck_assert_str_eq(timed.out, "padding wins\n");
    ck_assert_str_eq(timed.err, "");
    ck_assert_str_eq(warpstep("run", path, "--fast").out, timed.out);
}
END_TEST

static const char kernels[] = "struct Pair { int a; float b; };\n"
                              "__global__ void axpy(int n, float a, const float *x, float *y) {\n"
                              "    int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
                              "    if (i < n) y[i] += a * x[i];\n"
                              "}\n"
                              "template <int N> __global__ void add(Pair *pairs, Pair step) {\n"
                              "    extern __shared__ int room[];\n"
                              "    room[threadIdx.x] = N * step.a;\n"
                              "    pairs[threadIdx.x].a += room[threadIdx.x];\n"
                              "}\n";

START_TEST(one_kernel_runs_with_generated_buffers)
{
    const char *path = scratch_file("kernels.cu", kernels);
    ck_assert_str_eq(warpstep("run", path, "--kernel", "axpy", "--block", "4").out,
                     "axpy<<<1, 4>>>(n = 4, a = 1, x, y)\n"
                     "float x[4], unchanged: 0 1 2 3\nfloat y[4]: 0 2 4 6\n");
    assert_contains(warpstep("run", path, "--kernel", "axpy", "--grid", "2", "--arg", "3", "--arg",
                             "0.5", "--arg", "2,4,6", "--arg", "y=4:ones")
                        .out,
                    "float y[4]: 2 3 4 1\n");
    assert_contains(warpstep("run", path, "--kernel", "add<10>", "--block", "2", "--shared", "8",
                             "--arg", "step=-3,0")
                        .out,
                    "pairs[2]: {-30, 1} {-28, 3}\n");
}
END_TEST

START_TEST(a_wrong_kernel_call_is_explained)
{
    static const struct {
        const char *words[4], *message;
        int status;
    } cases[] = {
        {{NULL}, "add --kernel NAME", 2},
        {{"--grid", "4"}, "need --kernel", 2},
        {{"--kernel", "axpi"}, "did you mean 'axpy'", 2},
        {{"--kernel", "axpy", "--grid", "4,0"}, "--grid takes one to three sizes", 2},
        {{"--kernel", "axpy", "--arg", "1.5"}, "does not suit 'n'", 2},
        {{"--kernel", "axpy", "--arg", "2147483648"}, "does not suit 'n'", 2},
        {{"--kernel", "axpy", "--arg", "z=1"}, "no parameter named 'z'", 2},
        {{"--kernel", "axpy", "--arg", "x=8:twos"}, "does not suit 'x'", 2},
        {{"--kernel", "axpy", "--arg", "x=268435457"}, "limit of 1024 MiB", 2},
        {{"--kernel", "axpy", "--block", "1025"}, "at most 1024 threads", 1},
        {{"--kernel", "axpy", "--arg", "x=8"}, "kernels.cu:4:", 1},
    };
    const char *path = scratch_file("kernels.cu", kernels);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *const *words = cases[i].words;
        Finished run = warpstep("run", path, words[0], words[1], words[2], words[3]);
        assert_contains(run.err, cases[i].message);
        assert_status(run, cases[i].status);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, programs_meet_their_own_expectations, 0, 2);
    tcase_add_loop_test(tests, random_calls_with_odd_arguments_only_fail, 0, 3);
    tcase_add_test(tests, the_header_has_the_same_error_codes);
    tcase_add_test(tests, the_header_has_the_same_device_attributes);
    tcase_add_test(tests, a_program_that_reads_the_time_is_timed);
    tcase_add_test(tests, one_kernel_runs_with_generated_buffers);
    tcase_add_test(tests, a_wrong_kernel_call_is_explained);
}
