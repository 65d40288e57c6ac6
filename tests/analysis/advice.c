/* Programs with a known mistake, and the advice that each must get. */
#include "support/profiling.h"

static const struct {
    const char *body, *launch, *lesson;
    int line;
} mistakes[] = {
    {"data[i * 32] = data[i * 32] + 1;", "kernel<<<16, 256>>>(data);", "coalescing", 2},
    {"__shared__ float tile[8192];\ntile[t * 32] = t; __syncthreads(); data[i] = tile[8160 - t * "
     "32];",
     "kernel<<<16, 256>>>(data);", "bank-conflicts", 3},
    {"float x = i;\nif (t % 32 == 0) for (int k = 0; k < 200; k++) x = x * x + 1;\ndata[i] = x;",
     "kernel<<<16, 256>>>(data);", "divergence", 3},
    {"float own[32] = {};\nfor (int k = 0; k < 64; k++) own[(k + t) % 32] += k;\ndata[i] = own[t % "
     "7];",
     "kernel<<<16, 256>>>(data);", "local-memory", 3},
    {"atomicAdd(&data[0], 1.0f);", "kernel<<<64, 256>>>(data);", "reduction", 2},
    {"for (int k = 0; k < 64; k++) data[k * 256 + t] += 1;", "kernel<<<1, 256>>>(data);", "sm", 5},
    {"data[i] += 1;", "kernel<<<256, 32>>>(data);", "occupancy-limits", 5},
    {"", "cudaMemcpy(data, calloc(4, 1 << 20), 4 << 20, cudaMemcpyHostToDevice);", "pcie", 5},
};

/* With words from each piece of advice, in order. */
static const struct {
    const char *launch, *advice[3];
} classics[] = {
    {"tree<MODULO><<<N / BLOCK, BLOCK>>>(in, out)", {"`%` by a", "shuffles", "5.43 of 32 lanes"}},
    {"tree<STRIDED><<<N / BLOCK, BLOCK>>>(in, out)", {"Bank conflicts", "shuffles"}},
    {"tree<SEQUENTIAL><<<N / BLOCK, BLOCK>>>(in, out)", {"shuffles"}},
    {"shuffles<<<96, BLOCK>>>(in, out)"},
    {"atomic_sum<<<N / BLOCK, BLOCK>>>(in, out)", {"32 lanes of a warp take turns"}},
    {"transpose<<<PLANE, dim3(32, 8)>>>(in, out)", {"`out[x * SIDE + y + j]` a warp touches 32"}},
    {"transpose_tiles<0><<<PLANE, dim3(32, 8)>>>(in, out)", {"into 32 passes (wavefronts)"}},
    {"transpose_tiles<1><<<PLANE, dim3(32, 8)>>>(in, out)"},
    {"matmul<true><<<dim3(12, 12), dim3(16, 16)>>>(in, out, 192)", {"`a[row * n + k]`", "a tile"}},
    {"matmul<false><<<dim3(12, 12), dim3(16, 16)>>>(in, out, 192)", {"a tile"}},
    {"matmul_tiles<<<dim3(12, 12), dim3(16, 16)>>>(in, out, 192)", {"several results"}},
    {"histogram<<<N / BLOCK, BLOCK>>>(in, (unsigned *)out)", {"gather its part"}},
    {"histogram_private<<<N / BLOCK, BLOCK>>>(in, (unsigned *)out)", {"fewer blocks"}},
    {"stencil<1><<<N / BLOCK, BLOCK>>>(in, out)"},
    {"stencil<8><<<N / BLOCK, BLOCK>>>(in, out)", {"a tile"}},
    {"five_points<<<dim3(32, 32), dim3(16, 16)>>>(in, out)"},
    {"add<<<N / BLOCK, BLOCK>>>(in, out)"},
    {"add_atomically<<<N / BLOCK, BLOCK>>>(in, out)"},
    {"rows_times_vector<<<N / 32 / 128, 128>>>(in, out)", {"`in[row * 32 + k]`"}},
};

START_TEST(the_first_advice_names_the_line_and_its_lesson)
{
    Finished run = warpstep("profile", profiled_program(mistakes[_i].body, mistakes[_i].launch),
                            "--gpu", "classroom", "--json");
    assert_status(run, 0);
    const char *advice = strstr(run.out, "\"advice\"");
    char lesson[32] = "";
    assert_contains(advice, "\"lesson\"");
    sscanf(strstr(advice, "\"lesson\""), "\"lesson\": \"%31[^\"]", lesson);
    ck_assert_msg(string_equal(lesson, mistakes[_i].lesson), "%.1000s", advice);
    ck_assert_int_eq(json_number_at(advice, "line"), mistakes[_i].line);
}

START_TEST(a_classic_kernel_gets_its_textbook_advice_and_no_other)
{
    char launch[128];
    snprintf(launch, sizeof launch, "-DLAUNCH=%s", classics[_i].launch);
    const char *machine = scratch_file("small.lua", "return { base = 'h100', sms = 18 }");
    Finished run =
        warpstep("profile", "tests/analysis/classics.cu", launch, "--gpu", machine, "--json");
    assert_status(run, 0);
    const char *advice = strstr(run.out, "\"advice\""), *rest = advice;
    int count = 0;
    for (; count < 3 && classics[_i].advice[count]; count++) {
        rest = strstr(rest + 1, classics[_i].advice[count]);
        ck_assert_msg(rest, "%s: %.1500s", launch, advice);
    }
    ck_assert_msg(occurrences(advice, "\"lesson\"") == count, "%s: %.1500s", launch, advice);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_first_advice_names_the_line_and_its_lesson, 0,
                        COUNT_OF(mistakes));
    tcase_add_loop_test(tests, a_classic_kernel_gets_its_textbook_advice_and_no_other, 0,
                        COUNT_OF(classics));
}
