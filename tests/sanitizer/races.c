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

/* The bounds are quick to reach only under a cap on memory, which AddressSanitizer cannot bear. */
#if !defined HAS_ADDRESS_SANITIZER && defined __linux__
/* `p` has 64 MiB of zeros, and `q` is unwritten. */
static const struct {
    const char *kernel, *shape, *says;
} bounds[] = {
    {"p[i * 1000] = 1;", "64, 256", "races were looked for only in the first"},
    {"for (int j = 0; j < 400; j++) ((char *)p)[j * 16384 + i] = 1;", "64, 256",
     "accesses of one or two bytes"},
    {"int sum = 0; for (int j = 0; j < 1100; j++) sum += p[1 + j % 64 + i % 2];"
     "__threadfence(); if (atomicAdd(p, 1) == 1023 + sum) p[2] = 1;",
     "4, 256", "not compared with every reader"},
    {"p[1 + i] = 1; for (int j = 0; j < 64; j++) __threadfence();"
     "if (atomicAdd(p, 1) == 16383) *q = p[1];",
     "64, 256", "too many fences to follow"},
    {"((char *)q)[i] |= i;", "1, 256", "kinds of partly written byte"},
};

START_TEST(each_bound_says_what_was_not_checked)
{
    cap_resources();
    char *source = string_format(
        "__global__ void k(int *p, int *q) { int i = blockIdx.x * 256 + threadIdx.x; %s }\n"
        "int main() {\n"
        "    int *p, *q;\n"
        "    cudaMalloc(&p, 64 << 20), cudaMemset(p, 0, 64 << 20), cudaMalloc(&q, 256);\n"
        "    k<<<%s>>>(p, q);\n"
        "    cudaDeviceSynchronize();\n"
        "}\n",
        bounds[_i].kernel, bounds[_i].shape);
    Finished finished = warpstep("sanitize", scratch_file("bound.cu", source));
    free(source);
    assert_status(finished, 0);
    assert_contains(finished.err, bounds[_i].says);
    assert_contains(finished.err, "part of this run was not checked");
}
END_TEST
#endif

/* A kernel works on `data`, and the host takes it once `flag` is up. */
static Finished hand_to_the_host(const char *shape, const char *kernel, const char *host)
{
    char *source = string_format("__managed__ int data[64], result;\n"
                                 "__managed__ volatile int flag;\n"
                                 "__global__ void k() { int t = threadIdx.x; %s }\n"
                                 "int main() {\n"
                                 "    k<<<%s>>>();\n"
                                 "    %s\n"
                                 "    cudaDeviceSynchronize();\n"
                                 "}\n",
                                 kernel, shape, host);
    Finished finished = warpstep("sanitize", scratch_file("flag.cu", source));
    free(source);
    return finished;
}

static void assert_clean(Finished finished)
{
    assert_contains(finished.err, "no memory errors, races or barrier errors");
}

START_TEST(a_flag_for_the_host_needs_a_system_fence)
{
    const char *wait = "while (!flag); result = data[0];";
    const char *right = "data[0] = 1; __threadfence_system(); flag = 1;";
    assert_clean(hand_to_the_host("1, 1", right, wait));
    assert_clean(hand_to_the_host("1, 1", right, "if (flag) result = data[0];"));
    Finished wrong = hand_to_the_host("1, 1", "data[0] = 1; __threadfence(); flag = 1;", wait);
    assert_status(wrong, 1);
    assert_contains(wrong.err, "__threadfence_system() for the host");
}
END_TEST

START_TEST(a_flag_that_may_order_too_much_earns_a_note)
{
    const char *note = "on the right side of that flag", *take = "while (!flag); result = data[5];";
    assert_clean(hand_to_the_host(
        "1, 64", "data[t] = 1; __syncthreads(); if (!t) __threadfence_system(), flag = 1;", take));
    const char *no_barrier = "data[t] = 1; if (t == 63) __threadfence_system(), flag = 1;";
    assert_contains(hand_to_the_host("1, 64", no_barrier, take).err, note);
    assert_clean(hand_to_the_host("1, 64", no_barrier, "while (!flag);"));

    const char *give = "data[5] = 1; flag = 1;";
    assert_clean(
        hand_to_the_host("1, 64", "if (!t) while (!flag); __syncthreads(); data[t]++;", give));
    assert_contains(hand_to_the_host("1, 64", "if (!t) while (!flag); data[t]++;", give).err, note);
}
END_TEST

START_TEST(no_way_of_waiting_is_a_race)
{
    assert_clean(warpstep("sanitize", "tests/system/races/right_waits.cu"));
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
#if !defined HAS_ADDRESS_SANITIZER && defined __linux__
    tcase_add_loop_test(tests, each_bound_says_what_was_not_checked, 0, COUNT_OF(bounds));
#endif
    tcase_add_test(tests, a_flag_for_the_host_needs_a_system_fence);
    tcase_add_test(tests, a_flag_that_may_order_too_much_earns_a_note);
    tcase_add_test(tests, no_way_of_waiting_is_a_race);
    tcase_add_test(tests, findings_beyond_the_list_are_mentioned);
    tcase_add_test(tests, a_callback_may_not_reset_the_gpu);
    tcase_add_test(tests, the_hosts_use_of_shared_memory_is_told_once);
}
