/* What a program with "// FAULT" marks cannot show: other machines, bounds, and warnings. */
#include "base/text.h"
#include "support/command.h"
#include "support/suite.h"

static Finished sanitize_on_two_gpus(const char *body)
{
    char *source = string_format(
        "__device__ int own;\n"
        "__managed__ int both;\n"
        "__global__ void k() { %s; }\n"
        "int main() {\n"
        "    for (int gpu = 0; gpu < 2; gpu++) { cudaSetDevice(gpu); k<<<1, 1>>>(); }\n"
        "    for (int gpu = 0; gpu < 2; gpu++) { cudaSetDevice(gpu); cudaDeviceSynchronize(); }\n"
        "}\n",
        body);
    const char *machine = scratch_file("two.lua", "return { base = 'h100', gpus = 2 }");
    Finished finished = warpstep("sanitize", "--gpu", machine, scratch_file("two.cu", source));
    free(source);
    return finished;
}

START_TEST(two_gpus_race_only_in_memory_that_they_share)
{
    assert_status(sanitize_on_two_gpus("own++"), 0);
    assert_status(sanitize_on_two_gpus("atomicAdd_system(&both, 1)"), 0);
    assert_contains(sanitize_on_two_gpus("both++").err, "in the default stream of GPU 1");
    assert_contains(sanitize_on_two_gpus("atomicAdd(&both, 1)").err, "atomic only within one GPU");
}
END_TEST

START_TEST(a_run_that_passes_a_bound_is_not_called_clean)
{
    const char *path =
        scratch_file("long.cu", "#include <unistd.h>\n"
                                "__global__ void k(int *p) { *p = 1; }\n"
                                "int main() {\n"
                                "    int *p;\n"
                                "    cudaMallocManaged(&p, 9001 * sizeof(int));\n"
                                "    cudaStream_t apart;\n"
                                "    cudaStreamCreateWithFlags(&apart, cudaStreamNonBlocking);\n"
                                "    for (int i = 0; i < 9000; i++)\n"
                                "        k<<<1, 1>>>(p + i);\n"
                                "    usleep(100000);\n"
                                "    k<<<1, 1, 0, apart>>>(p + 9000);\n"
                                "    cudaDeviceSynchronize();\n"
                                "}\n");
    Finished finished = warpstep("sanitize", path);
    assert_status(finished, 0);
    assert_contains(finished.err, "the oldest were not checked");
    assert_contains(finished.err, "part of this run was not checked");
    assert_contains(warpstep("sanitize", "--json", path).out, "\"complete\": false");
}
END_TEST

START_TEST(findings_beyond_the_list_are_mentioned)
{
    Text source = {0};
    text_append(&source, "__device__ int counts[110];\n__global__ void k() {\n");
    for (int i = 0; i < 110; i++)
        text_format(&source, "    counts[%d]++;\n", i);
    text_append(&source, "}\nint main() { k<<<1, 2>>>(); cudaDeviceSynchronize(); }\n");
    Finished finished = warpstep("sanitize", scratch_file("many.cu", text_string(&source)));
    assert_contains(finished.err, "there are more than 100 findings");
    text_free(&source);
}
END_TEST

START_TEST(a_callback_may_not_reset_the_gpu)
{
    const char *path = scratch_file(
        "reset.cu", "void reset(void *) { puts(cudaGetErrorName(cudaDeviceReset())); }\n"
                    "int main() { cudaLaunchHostFunc(0, reset, 0); cudaDeviceSynchronize(); }\n");
    assert_contains(warpstep("run", path).out, "cudaErrorNotPermitted");
}
END_TEST

START_TEST(the_hosts_use_of_shared_memory_is_told_once)
{
    Finished finished = warpstep(
        "run", scratch_file("host.cu", "__shared__ int s[4];\nint main() { s[0] = 1; }\n"));
    assert_contains(finished.err, "only the GPU can use it");
    ck_assert_int_eq(occurrences(finished.err, "warning"), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, two_gpus_race_only_in_memory_that_they_share);
    tcase_add_test(tests, a_run_that_passes_a_bound_is_not_called_clean);
    tcase_add_test(tests, findings_beyond_the_list_are_mentioned);
    tcase_add_test(tests, a_callback_may_not_reset_the_gpu);
    tcase_add_test(tests, the_hosts_use_of_shared_memory_is_told_once);
}
