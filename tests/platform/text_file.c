/* Files as editors save them, read as UTF-8 or refused with the line. */
#include "platform/text_file.h"
#include "platform/file.h"
#include "support/command.h"
#include "support/suite.h"

#define SAVED(bytes) bytes, sizeof(bytes) - 1

static const struct {
    const char *bytes;
    size_t length;
    const char *encoding, *text;
    FileProblem problem;
} files[] = {
    {SAVED("\xef\xbb\xbfx\r\ny\rz\x1a"), NULL, "x\ny\nz"},
    {SAVED("\xef\xbf\xbd"), NULL, "\ufffd"},
    {SAVED("\xff\xfex\0\r\0\n\0\x2d\x4e\x3d\xd8\0\xde"), NULL, "x\n中😀"},
    {SAVED("\xfe\xff\0x\x4e\x2d"), "GBK", "x中"},
    {SAVED("\xef\xbb\xbf中"), "GBK", "中"},
    {SAVED("\0x\0y\0\r"), "UTF-16BE", "xy\n"},
    {SAVED("gr\xf6\xdf \x93x\x94"), "WINDOWS-1252", "größ “x”"},
    {SAVED("//\xd6\xd0\xd5\x5c\nx\xa3\xbb"), "GBK", "//中誠\nx；"},
    {SAVED("\x95\x5c\x8e\xa6"), "SHIFT_JIS", "表示"},
    {SAVED("\xa5\x5c\xaf\xe0"), "BIG5", "功能"},
    {SAVED("a\r\nb\r\n\x95\x5c"), NULL, "", {FILE_IS_NOT_UTF8, 3}},
    {SAVED("a\n\xd6"), "GBK", "", {FILE_IS_NOT_AS_NAMED, 2}},
    {SAVED("\xff\xfex\0\n\0\x3d\xd8"), NULL, "", {FILE_IS_NOT_UTF16, 2}},
    {SAVED("\0x\0y"), NULL, "", {FILE_IS_BINARY}},
    {SAVED("\177ELF\2\1\1\0"), NULL, "", {FILE_IS_BINARY}},
    {SAVED("\xef\xbb\xbf"), NULL, "", {FILE_IS_BLANK}},
    {SAVED("\xff\xfe"), NULL, "", {FILE_IS_BLANK}},
};

START_TEST(saved_text_is_decoded_or_refused)
{
    const char *path = scratch_path("saved");
    ck_assert(file_replace(path, files[_i].bytes, files[_i].length));
    ck_assert(text_files_are_in(files[_i].encoding));
    Text text = {0};
    FileProblem problem = text_file_read(path, TEXT_UTF8_ONLY, &text);
    ck_assert_int_eq(problem.kind, files[_i].problem.kind);
    ck_assert_int_eq(problem.line, files[_i].problem.line);
    ck_assert_str_eq(text_string(&text), files[_i].text);
    text_free(&text);
}

START_TEST(source_keeps_its_other_bytes)
{
    Text text = {0};
    FileProblem problem =
        text_file_read(scratch_file("a.cu", "caf\xe9\r\n"), TEXT_ANY_BYTES, &text);
    ck_assert_int_eq(problem.kind, FILE_IS_FINE);
    ck_assert_str_eq(text_string(&text), "caf\xe9\n");
    text_free(&text);
}

START_TEST(what_we_write_is_read_back_under_any_encoding)
{
    ck_assert(text_files_are_in("SHIFT_JIS"));
    ck_assert(text_file_create(scratch_path("copy.cu"), "// 线程\n"));
    Text text = {0};
    text_file_read(scratch_path("copy.cu"), TEXT_ANY_BYTES, &text);
    ck_assert_str_eq(text_string(&text), "// 线程\n");
    text_free(&text);
}

START_TEST(an_encoding_leaves_bundled_files_alone)
{
    Finished list = warpstep("list", "--lang=zh", "--encoding=UTF-16LE");
    assert_status(list, 0);
    assert_contains(list.out, "线程");
}

START_TEST(an_unknown_encoding_is_refused)
{
    Finished list = warpstep("list", "--encoding=GKB");
    assert_status(list, 2);
    assert_contains(list.err, "there is no encoding 'GKB'");
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, saved_text_is_decoded_or_refused, 0, COUNT_OF(files));
    tcase_add_test(tests, source_keeps_its_other_bytes);
    tcase_add_test(tests, what_we_write_is_read_back_under_any_encoding);
    tcase_add_test(tests, an_encoding_leaves_bundled_files_alone);
    tcase_add_test(tests, an_unknown_encoding_is_refused);
}
