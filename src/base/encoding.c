/* A file rarely says how it is encoded, so this guesses. What matters is that every ASCII character
 * stays as it was typed: a wrong guess spoils only the look of a comment. */
#include "base/encoding.h"

#include "base/utf8.h"

#include <iconv.h>
#include <string.h>

enum { BYTE_ORDER_MARK = 0xfeff, DOS_END_OF_FILE = 0x1a, SNIFFED_BYTES = 1024 };

typedef enum { UTF8_OR_LATIN1, UTF16_LITTLE, UTF16_BIG, GBK } Encoding;

static bool is_utf8_at(const char *at)
{
    const char *next = at;
    return utf8_next(&next) != UTF8_REPLACEMENT || next > at + 1;
}

/* In GBK every high byte starts a pair, and common characters have two high bytes. In Latin-1 an
 * accented letter mostly stands alone. */
static bool looks_like_gbk(const Text *saved)
{
    const char *start = saved->bytes, *end = start + saved->length, *at = start;
    while (at < end && is_utf8_at(at))
        utf8_next(&at);
    if (at == end)
        return false;
    int balance = 0;
    for (const uint8_t *byte = (const uint8_t *)start; byte < (const uint8_t *)end; byte++) {
        if (*byte < 0x80)
            continue;
        if (*++byte < 0x40)
            return false;
        balance += *byte >= 0x80 ? 2 : -1;
    }
    return balance > 0;
}

/* Without a mark, UTF-16 shows by ASCII's zero byte in every second place. */
static Encoding guess_encoding(const Text *saved)
{
    size_t zeros[2] = {0}, length = MINIMUM(saved->length, (size_t)SNIFFED_BYTES);
    for (size_t i = 0; i < length; i++)
        zeros[i % 2] += !saved->bytes[i];
    if (string_starts_with(saved->bytes, "\xff\xfe") || (4 * zeros[1] > length))
        return UTF16_LITTLE;
    if (string_starts_with(saved->bytes, "\xfe\xff") || (4 * zeros[0] > length))
        return UTF16_BIG;
    return looks_like_gbk(saved) ? GBK : UTF8_OR_LATIN1;
}

static uint32_t utf16_unit(const uint8_t *at, Encoding encoding)
{
    return encoding == UTF16_BIG ? at[0] << 8 | at[1] : at[1] << 8 | at[0];
}

static uint32_t next_utf16(const uint8_t **cursor, const uint8_t *end, Encoding encoding)
{
    uint32_t first = utf16_unit(*cursor, encoding);
    *cursor = MINIMUM(*cursor + 2, end);
    if (first < 0xd800 || first > 0xdfff)
        return first;
    uint32_t second = end - *cursor >= 2 ? utf16_unit(*cursor, encoding) : 0;
    if (first >= 0xdc00 || second < 0xdc00 || second > 0xdfff)
        return UTF8_REPLACEMENT;
    *cursor += 2;
    return 0x10000 + ((first - 0xd800) << 10) + (second - 0xdc00);
}

static bool is_open(iconv_t converter)
{
    return (intptr_t)converter != -1;
}

/* A pair is taken whole, even where the system cannot convert it: its second byte may be that of a
 * backslash. */
static uint32_t next_gbk(const uint8_t **cursor, iconv_t converter)
{
    uint32_t first = *(*cursor)++;
    if (first < 0x80)
        return first;
    char pair[] = {(char)first, (char)*(*cursor)++}, converted[UTF8_MAX_BYTES + 1] = "";
    char *from = pair, *to = converted;
    size_t left = sizeof pair, room = UTF8_MAX_BYTES;
    if (is_open(converter))
        iconv(converter, &from, &left, &to, &room);
    return *converted && !left ? utf8_next(&(const char *){converted}) : UTF8_REPLACEMENT;
}

static uint32_t next_utf8_or_latin1(const uint8_t **cursor)
{
    const char *at = (const char *)*cursor;
    if (is_utf8_at(at)) {
        uint32_t code_point = utf8_next(&at);
        *cursor = (const uint8_t *)at;
        return code_point;
    }
    /* Windows keeps its curly quotes and dashes where Latin-1 has control characters. */
    static const uint16_t windows[] = {0x2018, 0x2019, 0x201c, 0x201d, 0x2022, 0x2013, 0x2014};
    uint32_t byte = *(*cursor)++;
    if (byte >= 0x91 && byte <= 0x97)
        return windows[byte - 0x91];
    return byte < 0xa0 ? UTF8_REPLACEMENT : byte;
}

/* UTF-8 with nothing to drop or replace, as most files are. */
static bool is_plain(const Text *text)
{
    for (const char *at = text_string(text), *end = at + text->length; at < end;) {
        uint32_t character = (uint8_t)*at < 0x80 ? (uint8_t)*at++ : utf8_next(&at);
        if (character < ' ' ? character != '\n' && character != '\t'
                            : character == BYTE_ORDER_MARK || character == UTF8_REPLACEMENT)
            return false;
    }
    return true;
}

static bool decode(const Text *saved, Encoding encoding, iconv_t from_gbk, Text *out)
{
    const uint8_t *at = (const uint8_t *)saved->bytes, *end = at + saved->length;
    for (uint32_t previous = 0, current; at < end; previous = current) {
        current = encoding == UTF8_OR_LATIN1 ? next_utf8_or_latin1(&at)
                  : encoding == GBK          ? next_gbk(&at, from_gbk)
                                             : next_utf16(&at, end, encoding);
        if (current < '\a')
            return false;
        bool is_dropped = (current == '\n' && previous == '\r') ||
                          (current == BYTE_ORDER_MARK && !previous) ||
                          (current == DOS_END_OF_FILE && at == end);
        if (!is_dropped)
            text_append_character(out, current == '\r' ? '\n' : current);
    }
    return true;
}

bool decode_text(const Text *saved, Text *out)
{
    if (is_plain(saved)) {
        text_append_bytes(out, text_string(saved), saved->length);
        return true;
    }
    Encoding encoding = guess_encoding(saved);
    iconv_t from_gbk = encoding == GBK ? iconv_open("UTF-8", "GBK") : NULL;
    bool is_text = decode(saved, encoding, from_gbk, out);
    if (encoding == GBK && is_open(from_gbk))
        iconv_close(from_gbk);
    return is_text;
}
