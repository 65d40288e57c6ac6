/* Every kind of file, saved and pasted in every way, through every command that reads it. */
#include "base/utf8.h"
#include "platform/file.h"
#include "platform/text_file.h"
#include "support/command.h"
#include "support/suite.h"

#include <stdio.h>
#include <unistd.h>

/* In the samples, '~' is a space that pasting may change, and '@' is a comment's words. */
#define KERNEL "//~@\n__global__~void~set(int~*a)\n{\n~a[threadIdx.x]~=~7;\n}\n"

static const struct {
    const char *name, *text;
} samples[] = {
    {"set.cu", KERNEL},
    {"main.cu", "#include~\"set.cu\"\n#define~N~\\\n~4\nint~main()~{~int~*a;~//~@\n"
                "~cudaMallocManaged(&a,~4~*~N);~set<<<1,~N>>>(a);~cudaDeviceSynchronize();\n"
                "~printf(\"%d on line %d\\n\",~a[3],~__LINE__);\n}\n"},
    {"gpu.lua", "--~@\nreturn~{\n~base~=~'classroom',\n~max_blocks_per_sm~=~3,\n}\n"},
    {"course.lua", "--~@\nreturn~course~{\n~title~=~'Ours',~'own',\n}\n"},
    {"own.lua",
     "--~@\nlocal~code~=~cuda~[[\n" KERNEL "]]\n"
     "local~function~run(gpu,~_,~answer)\n"
     "~gpu:launch((answer~or~code).set,~{~block~=~2~},~gpu:alloc('int',~2))\nend\n"
     "return~lesson~{~title~=~'Own',~machine~=~'gpu.lua',\n"
     "~step~{~title~=~'Set',~run~=~run,~show~=~{~'arrays'~},~text~=~[[\n"
     "It stores\n{global_store_sectors}.\n]]~},\n"
     "~challenge~{~title~=~'Do',~run~=~run,~starter~=~cuda~'__global__~void~set(int~*a)~{}',\n"
     "~solution~=~cuda_file~'set.cu',~expect~=~function()~return~{~a~=~{~7,~7~}~}~end~},\n}\n"},
    {"own.zh.po", "#~@\nmsgid~\"Own\"\nmsgstr~\"\"\n~\"Eigen\"~\n"},
};

static const struct {
    const char *words[8];
    const char *output;
} commands[] = {
    {{"run", "main.cu"}, "7 on line 6\n"},
    {{"profile", "main.cu", "--json", "--gpu", "gpu.lua"}, "\"global_store_sectors\": 1,"},
    {{"sanitize", "main.cu", "--json"}, "\"findings\": []"},
    {{"occupancy", "--threads=32", "--json", "--gpu", "gpu.lua"}, "\"blocks_per_sm\": 3,"},
    {{"list", ".", "--lang=zh"}, "own  Eigen"},
    {{"check", "course.lua", "--lang=en"}, "own: 2 steps, all fine\ncourse: 1 lesson, all fine"},
    {{"export", "own.lua", "--format=text", "--step=1"}, "It stores 1."},
    {{"grade", "own.lua", "set.cu"}, "2/2  passed"},
};

typedef enum { BYTES, UTF16_LITTLE, UTF16_BIG } Units;

static const struct {
    const char *start, *space, *line_end, *comment;
    Units units;
    const char *option; /* That names the encoding. */
    bool lacks_last_newline;
} ways[] = {
    {"", " ", "\r\n", "CRLF"},
    {"", " ", "\r", "a lone CR"},
    {"\ufeff", " ", "\n", "a byte order mark, and 中文"},
    {"\ufeff", " ", "\r\n", "中文", UTF16_LITTLE},
    {"", " ", "\n", "no mark", UTF16_BIG, "--encoding=UTF-16BE"},
    {"", "\t", "\n", "tabs", .lacks_last_newline = true},
    {"", " ", "\n",
     "Latin-1: caf\xe9, gr\xf6\xdf"
     "er",
     .option = "--encoding=LATIN1"},
    {"", " ", "\n", "GBK, ending in a backslash's byte: \xd6\xd0\xd5\x5c",
     .option = "--encoding=GBK"},
    {"", " ", "\n", "Big5, likewise: \xa5\x5c", .option = "--encoding=BIG5"},
    {"", "\u00a0", "\n", "non-breaking spaces"},
    {"", "\u200b", "\n", "zero-width spaces"},
    {"", "\u3000", "\n", "ideographic spaces"},
};

static void widen(Text *text, Units units)
{
    char *narrow = text_take(text);
    for (const char *next = narrow; *next;) {
        uint32_t character = utf8_next(&next);
        uint8_t pair[2];
        pair[units == UTF16_BIG] = (uint8_t)character;
        pair[units != UTF16_BIG] = (uint8_t)(character >> 8);
        text_append_bytes(text, pair, sizeof pair);
    }
    free(narrow);
}

static void save(const char *path, const char *sample, int way)
{
    Text text = {0};
    text_append(&text, ways[way].start);
    for (const char *at = sample; at[ways[way].lacks_last_newline]; at++) {
        char same[] = {*at, '\0'};
        text_append(&text, *at == '~'    ? ways[way].space
                           : *at == '@'  ? ways[way].comment
                           : *at == '\n' ? ways[way].line_end
                                         : same);
    }
    if (ways[way].units != BYTES)
        widen(&text, ways[way].units);
    ck_assert(file_replace(path, text.bytes, text.length));
    text_free(&text);
}

static const char *in_folder(const char *name)
{
    char *relative = string_format("my 作业/%s", name);
    const char *path = scratch_path(relative);
    free(relative);
    ck_assert(folder_make(scratch_path("my 作业")));
    return path;
}

/* Any word with a dot in it names a file in the folder. */
static Finished run_in_folder(const char *const *words)
{
    const char *whole[10] = {0};
    for (int i = 0; words[i]; i++)
        whole[i] = strchr(words[i], '.') ? in_folder(words[i]) : words[i];
    return run_warpstep("", whole);
}

START_TEST(however_files_are_saved_the_results_are_the_same)
{
    for (int i = 0; i < COUNT_OF(samples); i++)
        save(in_folder(samples[i].name), samples[i].text, _i);
    for (int i = 0; i < COUNT_OF(commands); i++) {
        const char *words[COUNT_OF(commands[i].words) + 1] = {ways[_i].option};
        memcpy(words + (ways[_i].option != NULL), commands[i].words, sizeof commands[i].words);
        Finished finished = run_in_folder(words);
        assert_status(finished, 0);
        assert_contains(finished.out, commands[i].output);
    }
}

static void write_in_folder(const char *name, const char *text)
{
    ck_assert(file_replace(in_folder(name), text, strlen(text)));
}

START_TEST(other_bytes_in_a_program_are_kept_unless_their_encoding_is_named)
{
    write_in_folder("a.cu", "/* caf\xe9 */ int main() { printf(\"\xd6\xd0\xce\xc4\"); } // \xff\n");
    Finished run = run_in_folder((const char *[]){"run", "a.cu", NULL});
    ck_assert_str_eq(run.out, "\xd6\xd0\xce\xc4");
    ck_assert_str_eq(run.err, "");
    write_in_folder("a.cu", "int main() { printf(\"\x95\x5c\x8e\xa6\"); }");
    run = run_in_folder((const char *[]){"run", "a.cu", "--encoding=SHIFT_JIS", NULL});
    ck_assert_str_eq(run.out, "表示");
}

/* Each has its first such byte on line 2. */
static const struct {
    const char *name, *text, *words[5], *place;
} undecodable[] = {
    {"a.cu", "int main() {\nreturn 0\xa3\xbb }", {"run", "a.cu"}, "a.cu:2:"},
    {"a.cu", "int main() {\n// \x95\x5c\nreturn 1; }", {"run", "a.cu"}, "a.cu:2:"},
    {"a.lua", "return lesson {\ntitle = '\xd6\xd0' }", {"check", "a.lua"}, "line 2 of"},
    {"a.lua", "return {\n-- caf\xe9\n}", {"run", "a.cu", "--gpu", "a.lua"}, "line 2 of"},
    {"course.zh.po", "msgid \"T\"\nmsgstr \"\xcc\xe2\"", {"list", ".", "--lang=zh"}, "line 2 of"},
};

START_TEST(bytes_that_are_not_utf8_get_their_line_and_the_option)
{
    write_in_folder("course.lua", "return course { title = 'T', 'pcie' }");
    write_in_folder(undecodable[_i].name, undecodable[_i].text);
    Finished finished = run_in_folder(undecodable[_i].words);
    ck_assert_int_ne(finished.status, 0);
    assert_contains(finished.err, undecodable[_i].place);
    assert_contains(finished.err, "--encoding");
}

static const struct {
    const char *name, *text, *words[5], *message;
} pasted[] = {
    {"a.cu",
     "int main() {\nputs(“hi”); }",
     {"run", "a.cu"},
     "“ is a curly quote (U+201C); type \""},
    {"a.cu", "int main() {\nreturn 0； }", {"profile", "a.cu"}, "； is a full-width character"},
    {"a.cu", "int main() {\nreturn 1 – 1; }", {"sanitize", "a.cu"}, "– is a dash (U+2013); type -"},
    {"a.lua", "return lesson {\ntitle = “T” }", {"check", "a.lua"}, "“ is a curly quote (U+201C)"},
    {"a.lua", "return lesson {\ntitle = \"T” }", {"a.lua"}, "” is a curly quote; type \""},
    {"a.lua",
     "local a = '，' --[[ ， ]]\nlocal b = { 1，2 }",
     {"a.lua"},
     "(U+FF0C); type , instead"},
    {"a.lua", "local a = [=[ ]] — ]=]\n— a comment", {"a.lua"}, "— is a dash (U+2014); type -"},
    {"a.lua", "return {\nbase = ‘t4’ }", {"run", "a.cu", "--gpu", "a.lua"}, "‘ is a curly quote"},
    {"course.zh.po", "msgid \"T\"\nmsgstr “题”", {"list", ".", "--lang=zh"}, "“ is a curly quote"},
};

START_TEST(a_look_alike_is_named_with_its_replacement)
{
    write_in_folder("course.lua", "return course { title = 'T', 'pcie' }");
    write_in_folder(pasted[_i].name, pasted[_i].text);
    Finished finished = run_in_folder(pasted[_i].words);
    ck_assert_int_ne(finished.status, 0);
    assert_contains(finished.err, ":2:");
    assert_contains(finished.err, pasted[_i].message);
}

/* '?' stands for the file. */
static const struct {
    const char *file, *words[6];
} readers[] = {
    {"work.cu", {"?"}},
    {"work.cu", {"run", "?"}},
    {"work.cu", {"profile", "?", "--json"}},
    {"work.cu", {"sanitize", "?", "--json"}},
    {"work.lua", {"?"}},
    {"work.lua", {"check", "?"}},
    {"work.lua", {"export", "?", "--format=html"}},
    {"work.lua", {"grade", "?", "a.cu"}},
    {"work.lua", {"occupancy", "--threads=32", "--gpu", "?"}},
};

static void assert_refused(int reader, const char *file, const char *message)
{
    const char *words[COUNT_OF(readers[0].words)];
    for (int i = 0; i < COUNT_OF(words); i++) {
        const char *word = readers[reader].words[i];
        words[i] = word && string_equal(word, "?") ? file : word;
    }
    Finished finished = run_in_folder(words);
    assert_status(finished, 2);
    assert_contains(finished.err, message);
    ck_assert_int_eq(occurrences(finished.err, "\n"), 1);
    ck_assert_str_eq(finished.out, "");
}

START_TEST(what_is_no_text_file_gets_one_line)
{
    const char *file = readers[_i].file;
    assert_refused(_i, file, "does not exist\n");
    write_in_folder(file, "");
    assert_refused(_i, file, "is empty");
    assert_refused(_i, strstr(file, ".cu") ? "wrok.cu" : "wrok.lua", "; did you mean '");
    write_in_folder(file, "\177ELF\2\1\1");
    assert_refused(_i, file, "is not a text file");
    ck_assert(remove(in_folder(file)) == 0 && folder_make(in_folder(file)));
    assert_refused(_i, file, "folder");
}

START_TEST(a_program_without_its_suffix_is_suggested)
{
    write_in_folder("add.cu", "int main() {}");
    ck_assert_int_eq(chdir(in_folder("")), 0);
    assert_contains(warpstep("add").err, "did you mean 'add.cu'?");
}

START_TEST(an_unreadable_answer_says_why)
{
    write_in_folder("empty.cu", "");
    write_in_folder("binary.cu", "\177ELF\2\1\1");
    Finished grade = run_in_folder(
        (const char *[]){"grade", "divergence", "empty.cu", "binary.cu", "missing.cu", ".", NULL});
    ck_assert_int_eq(occurrences(grade.out, "unreadable"), 4);
    assert_contains(grade.out, "'empty.cu' is empty");
    assert_contains(grade.out, "'binary.cu' is not a text file");
    assert_contains(grade.out, "'missing.cu' does not exist");
    assert_contains(grade.out, "is a folder");
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, however_files_are_saved_the_results_are_the_same, 0, COUNT_OF(ways));
    tcase_add_test(tests, other_bytes_in_a_program_are_kept_unless_their_encoding_is_named);
    tcase_add_loop_test(tests, bytes_that_are_not_utf8_get_their_line_and_the_option, 0,
                        COUNT_OF(undecodable));
    tcase_add_loop_test(tests, a_look_alike_is_named_with_its_replacement, 0, COUNT_OF(pasted));
    tcase_add_loop_test(tests, what_is_no_text_file_gets_one_line, 0, COUNT_OF(readers));
    tcase_add_test(tests, a_program_without_its_suffix_is_suggested);
    tcase_add_test(tests, an_unreadable_answer_says_why);
}
