/* From saved bytes to tokens: literals, macros, includes and their limits. */
#include "compiler/preprocessor/preprocessor.h"

#include "compiler/preprocessor/bounds.h"
#include "platform/text_file.h"
#include "support/command.h"
#include "support/suite.h"

#define FOLDER "tests/compiler/includes"

/* Any messages, then the user's tokens with a space between them. The caller frees it. */
static char *preprocessed_with(CompileOptions options, Side side)
{
    Arena arena = {0};
    Program program = {0};
    Diagnostics diagnostics = {0};
    Tokens tokens;
    Text out = {0};
    options.path = options.path ? options.path : FOLDER "/main.cu";
    bool worked =
        preprocess(preprocessor_new(&arena, &program, &options, &diagnostics), side, &tokens);
    ck_assert_int_eq(worked, !diagnostics.error_count);
    array_each (message, &diagnostics.list)
        text_format(&out, "%d:%d: %s\n", message->line, message->column,
                    message_words(&arena, message->message, NULL));
    array_each (token, &tokens.list)
        if (worked && token->kind != TOKEN_END && !token->span.source->is_system)
            text_format(&out, out.length ? " %s" : "%s", token->text);
    diagnostics_free(&diagnostics);
    arena_free(&program.arena);
    arena_free(&arena);
    return text_take(&out);
}

static void assert_says(CompileOptions options, const char *part)
{
    char *result = preprocessed_with(options, SIDE_DEVICE);
    assert_contains(result, part);
    free(result);
}

static const char *const expansions[][2] = {
    {"k<<<1'000,.5e+3f>>>(a->b...c::d)", "k <<< 1'000 , .5e+3f >>> ( a -> b ... c :: d )"},
    {"lo\\\nng /* a */ // b \\ \n c\nx and not y", "long x && ! y"},
    {"R\"x(a)\"\\\nb)x\" u8\"\\\"\" 'a'", "R\"x(a)\"\\\nb)x\" u8\"\\\"\" 'a'"},
    {"int\u00a0größe\u200b=\u30001;", "int größe = 1 ;"},
    {"#define S(x) #x x\nS(xor)", "\"xor\" ^"},
    {"#define A A B\n#define B A\nA B", "A A A B"},
    {"#define f(a) a*g\n#define g(a) f(a)\nf(2)(9) f", "2 * 9 * g f"},
    {"#define x 2\n#define f(a) f(x * (a))\n#define z z[0]\n#define g f\n#define t(a) a\n"
     "f(f(z)) % t(t(g)(0) + t)(1)",
     "f ( 2 * ( f ( 2 * ( z [ 0 ] ) ) ) ) % f ( 2 * ( 0 ) ) + t ( 1 )"},
    {"#define S(x) #x\n#define X(x) S(x)\n#define N 4\nS( a  +\"\\n\" ) S(N) X(-N) S()",
     "\"a +\\\"\\\\n\\\"\" \"N\" \"-4\" \"\""},
    {"#define t(x,y,z) x ## y ## z\nt(1,2,3) t(,4,5) t(6,,7) t(8,9,) t(,,a) t(,,) t(<,<,=)",
     "123 45 67 89 a <<="},
    {"#define P(f, ...) p(f, ##__VA_ARGS__)\nP(a) P(a, (b, c), d)",
     "p ( a ) p ( a , ( b , c ) , d )"},
    {"#define P(f, ...) f __VA_OPT__(+ (__VA_ARGS__))\nP(a) P(a, b)", "a a + ( b )"},
    {"#define P(rest...) #rest\nP(a, b)", "\"a, b\""},
    {"#define F(x) x\nF(\n#if 0\na\n#else\nb\n#endif\n)", "b"},
    {"#if 0\ndon't ” #\n#bad\n#if 1/0\n#endif\n#elif 1\na\n#elif 1/0\n#else\nb\n#endif", "a"},
    {"#if -1 < 0 && -1 > 0u && -7 / 2 == -3 && -8 >> 1 == -4 && 'a' == 97 && (0 ? 1/0 : 2) >= 2 "
     "&& (1 || 1 % 0) && !NOTHING && 2 + 3 * 4 == 14 && true\na\n#endif",
     "a"},
    {"#define D defined(D)\n#if D && !defined E && __has_include(\"once.h\")\na\n#endif", "a"},
    {"#if defined __CUDACC__\n__CUDA_ARCH__\n#endif", "900"},
    {"\n__LINE__ __COUNTER__ __COUNTER__ __FILE__\n#line 70 \"b\"\n__LINE__ __FILE__",
     "2 0 1 \"" FOLDER "/main.cu\" 70 \"b\""},
    {"#define N 4\n#pragma unroll N\na _Pragma(\"unroll\") b\n#pragma omp parallel",
     "#pragma unroll ( 4 ) a #pragma unroll ( ) b"},
    {"#define A 1\n#pragma push_macro(\"A\")\n#undef A\nA\n#pragma pop_macro(\"A\")\nA", "A 1"},
    {"#include \"once.h\"\n#define H \"inner\\\\..\\\\once.h\"\n#include H\n#include \"empty.h\"",
     "once"},
    {"#include \"inner/nested.h\"", "once nested"},
};

START_TEST(text_expands)
{
    char *result = preprocessed_with((CompileOptions){.text = expansions[_i][0]}, SIDE_DEVICE);
    ck_assert_str_eq(result, expansions[_i][1]);
    free(result);
}

static const char *const mistakes[][2] = {
    {"f(“a”);", "1:3: “ is a curly quote (U+201C); type \" instead"},
    {"f(\"a”);", "no closing \": ” is a curly quote"},
    {"a\\\n = 1；", "2:5: ； is a full-width character (U+FF1B); type ; instead"},
    {"a – b", "– is a dash (U+2013); type - instead"},
    {"a @ b", "'@' has no meaning"},
    {"a\n /* b", "2:2: this comment has no closing */"},
    {"R\"(a", "this string has no closing"},
    {"a; #define B", "'#' must be the first thing on its line"},
    {"#inlcude <a>", "did you mean 'include'?"},
    {"#include stdio.h", "written as <name> or \"name\""},
    {"#include <stdio.h", "no closing '>'"},
    {"#include \"onec.h\"", "did you mean 'once.h'?"},
    {"#include <once.h>", "included as \"once.h\""},
    {"#include \"inner\"", "cannot find the header 'inner'"},
    {"#include \"itself.h\"", "does a header include itself?"},
    {"#if 1\n", "1:2: this #if has no #endif"},
    {"#endif", "this #endif has no #if"},
    {"#if 1\n#else\n#else", "already had its #else"},
    {"#if A = 1\n#endif", "write '=='"},
    {"#if 1 / 0\n#endif", "divides by zero"},
    {"#if\n#endif", "needs a number"},
    {"#if defined(\n#endif", "the line ends"},
    {"#error don't go", "#error don't go"},
    {"#define F(int x) x", "bare names, without types"},
    {"#define F(", "expected the name of a macro parameter"},
    {"#define F(x) #y", "one of its parameters"},
    {"#define F(x) x ##", "both sides"},
    {"#define F(x) x\nF(1, 2)", "takes 1 argument, but is given 2"},
    {"#define F(x) x\nF(1", "2:1: this use of the macro 'F' has no closing ')'"},
    {"#define F(x) x ## +\nF(a)", "joins 'a' and '+'"},
    {"#define A 1\n#define A 2", "2:9: 'A' was already defined"},
    {"#define N 10;", "1:13: #define takes no ';'"},
    {"#define N = 10", "1:11: #define takes no '='"},
    {"#pragma pack(3)", "takes 1, 2, 4, 8 or 16"},
};

START_TEST(mistakes_are_explained)
{
    assert_says((CompileOptions){.text = mistakes[_i][0]}, mistakes[_i][1]);
}

START_TEST(options_are_obeyed)
{
    CompileOptions options = {.text = "#include <nested.h>\n#include <cublas_v2.h>\nA B(3)",
                              .kernels_only = true};
    options.defines.items = (const char *[]){"A", "B(x)=x=x"};
    options.defines.count = 2;
    options.include_folders.items = (const char *[]){FOLDER "/inner"};
    options.include_folders.count = 1;
    assert_says(options, "once nested 1 3 = 3");
    options.confine_to = FOLDER "/inner";
    assert_says(options, "cannot find the header '../once.h'; only files in");

    char *host = preprocessed_with((CompileOptions){.text = "__CUDA_ARCH__"}, SIDE_HOST);
    ck_assert_str_eq(host, "__CUDA_ARCH__");
    free(host);
}

START_TEST(a_cuda_toolkits_headers_are_passed_over)
{
    CompileOptions options = {.text = "#include <cuda.h>\nours"};
    options.include_folders.items = (const char *[]){FOLDER "/toolkit"};
    options.include_folders.count = 1;
    assert_says(options, "ours");
}

START_TEST(unreadable_files_get_one_line)
{
    assert_says((CompileOptions){.path = FOLDER "/empty.h"}, "empty.h' is empty");
    assert_says((CompileOptions){.path = FOLDER}, "is a folder");
    assert_says((CompileOptions){.path = FOLDER "/none.cu"}, "does not exist");
    assert_says((CompileOptions){.path = "/bin/sh"}, "is not a text file");
}

/* The text says "fine" where it is within its limit. */
static void assert_limit(Text *text, bool is_over)
{
    assert_says((CompileOptions){.text = text_string(text)}, is_over ? "the limit of" : "fine");
    text_free(text);
}

/* Each text is: start, `times` openings, middle, `times` closings, end. */
static const struct {
    const char *start, *opening, *middle, *closing, *end;
    int allowed, refused;
} limits[] = {
    {"#define F(x) x\n", "F(", "fine", ")", "", MAX_ARGUMENT_DEPTH, MAX_ARGUMENT_DEPTH + 1},
    {"#if ", "(", "1", ")", "\nfine\n#endif", MAX_CONDITION_DEPTH, MAX_CONDITION_DEPTH + 1},
    {"#define D(x) x x\n", "D(", "fine", ")", "", 16, 30},
    {"#define J(x) x##x\n#define D(x) J(x)\n", "D(", "fine", ")", "", 16, 30},
    {"", "#include \"empty.h\"\n", "fine", "", "", MAX_INCLUDES - 100, MAX_INCLUDES + 1},
    {"", ";", "fine", "", "", MAX_TOKENS - MAX_TOKENS / 10, MAX_TOKENS + 1},
};

START_TEST(limits_hold_on_each_side)
{
    cap_resources();
    for (int is_over = 0; is_over < 2; is_over++) {
        int times = is_over ? limits[_i].refused : limits[_i].allowed;
        Text text = {0};
        text_append(&text, limits[_i].start);
        text_repeat(&text, limits[_i].opening, times);
        text_append(&text, limits[_i].middle);
        text_repeat(&text, limits[_i].closing, times);
        text_append(&text, limits[_i].end);
        assert_limit(&text, is_over);
    }
}

START_TEST(parameters_and_includes_are_limited)
{
    cap_resources();
    Text text = {0};
    text_append(&text, "fine\n#define F(first");
    for (int i = 1; i < MAX_MACRO_PARAMETERS + _i; i++)
        text_format(&text, ", p%d", i);
    text_append(&text, ")");
    assert_limit(&text, _i);

    text_format(&text, "#define DEPTH %d\n#include \"deep.h\"\nfine", MAX_INCLUDE_DEPTH + _i);
    assert_limit(&text, _i);

    text_repeat(&text, "//345678", MAX_TEXT_FILE_BYTES / 8);
    const char *largest = scratch_file("largest.h", text_string(&text));
    text_append(&text, " ");
    assert_says((CompileOptions){.path = scratch_file("larger.cu", text.bytes)}, "limit of 8 MiB");
    text_truncate(&text, 0);
    for (int i = 1; i < MAX_INCLUDED_BYTES / MAX_TEXT_FILE_BYTES + _i; i++)
        text_format(&text, "#include \"%s\"\n", largest);
    text_append(&text, "fine");
    assert_limit(&text, _i);
}

START_TEST(literals_have_their_values)
{
    Diagnostics diagnostics = {0};
    Number number;
    ck_assert(literal_number(&(Token){.text = "0xFf'ffULL"}, &number, &diagnostics));
    ck_assert(number.integer == 65535 && number.has_unsigned_suffix && number.long_suffixes == 2);
    ck_assert(literal_number(&(Token){.text = "0.1f"}, &number, &diagnostics));
    ck_assert(number.is_floating && number.floating == (double)0.1F);
    ck_assert(literal_number(&(Token){.text = "0x1.8p1"}, &number, &diagnostics));
    ck_assert(number.floating == 3);
    static const char *const bad[] = {
        "08", "1f", "0x", "1.2.3", "1e", "2d", "18446744073709551616"};
    for (int i = 0; i < COUNT_OF(bad); i++)
        ck_assert_msg(!literal_number(&(Token){.text = bad[i]}, &number, &diagnostics), "%s",
                      bad[i]);

    int64_t value;
    ck_assert(literal_character(&(Token){.text = "'\\xff'"}, &value, &diagnostics) && value == -1);
    ck_assert(!literal_character(&(Token){.text = "'ab'"}, &value, &diagnostics));
    Text bytes = {0};
    ck_assert(literal_string(&(Token){.text = "\"\\1012\\n\\u00e9\\\\\""}, &bytes, &diagnostics));
    ck_assert(literal_string(&(Token){.text = "R\"x(\\n)x\""}, &bytes, &diagnostics));
    ck_assert_str_eq(bytes.bytes, "A2\né\\\\n");
    text_free(&bytes);
    diagnostics_free(&diagnostics);
}

/* Saved in Latin-1 or Shift-JIS, in which 0x95 0x5c is one character. */
static const char *const foreign[][2] = {
    {"a /* gr\xf6\xdf */ \"\xf6\" // \xe9\n#if 0\n\xff\n#endif\nb", "a \"\xf6\" b"},
    {"int gr\xf6;", "1:7: the byte 0xF6 is not UTF-8"},
    {"int gr\xf6;", "--encoding"},
    {"a\n// \x95\\\nb", "2:4: this comment is not UTF-8, and its last byte reads as a '\\'"},
    {"puts(\"\x95\\\");", "no closing \"; save the file as UTF-8"},
    {"a // é\\\nb\nc", "a c"},
};

START_TEST(other_encodings_pass_only_through_comments_and_strings)
{
    assert_says((CompileOptions){.path = scratch_file("foreign.cu", foreign[_i][0])},
                foreign[_i][1]);
}

START_TEST(every_line_of_the_list_of_libraries_is_understood)
{
    const char *path = "assets/include/warpstep/libraries.txt";
    Arena arena = {0};
    Libraries *libraries = libraries_new(&arena, path);
    const LibraryEntry *entry = libraries_find_header(libraries, "csetjmp");
    ck_assert_str_eq(entry->text, "the operating system's API is not supported");
    ck_assert(words_include(entry->names, "PROT_READ"));
    ck_assert_ptr_null(libraries_find_header(libraries, "mine.h"));
    ck_assert_str_eq(libraries_find_name(libraries, ENTRY_HEADER, "iota")->text, "numeric");
    ck_assert_ptr_null(libraries_find_name(libraries, ENTRY_FEATURE, "iota"));

    for (const char *line = read_whole(path); *line; line += strcspn(line, "\n") + 1) {
        const char *start = line + strspn(line, " ");
        const char *word = arena_substring(&arena, start, strcspn(start, " \n"));
        ck_assert_msg(!*word || words_include("# headers names library feature lacking members "
                                              "device-runtime namespaces prefixes header",
                                              word),
                      "%s", word);
    }
    ck_assert_ptr_null(strchr(read_whole(path), '%'));
    arena_free(&arena);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, text_expands, 0, COUNT_OF(expansions));
    tcase_add_loop_test(tests, mistakes_are_explained, 0, COUNT_OF(mistakes));
    tcase_add_test(tests, options_are_obeyed);
    tcase_add_test(tests, a_cuda_toolkits_headers_are_passed_over);
    tcase_add_test(tests, unreadable_files_get_one_line);
    tcase_add_loop_test(tests, limits_hold_on_each_side, 0, COUNT_OF(limits));
    tcase_add_loop_test(tests, parameters_and_includes_are_limited, 0, 2);
    tcase_add_test(tests, literals_have_their_values);
    tcase_add_loop_test(tests, other_encodings_pass_only_through_comments_and_strings, 0,
                        COUNT_OF(foreign));
    tcase_add_test(tests, every_line_of_the_list_of_libraries_is_understood);
}
