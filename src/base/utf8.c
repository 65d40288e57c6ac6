/* Encoding and decoding, and the ranges of characters that are not one column wide. */
#include "base/utf8.h"

typedef struct {
    uint32_t first, last;
} Range;

static const Range zero_width[] = {
    {0x0300, 0x036f}, {0x1ab0, 0x1aff}, {0x1dc0, 0x1dff}, {0x200b, 0x200f}, {0x2060, 0x2064},
    {0x20d0, 0x20ff}, {0xfe00, 0xfe0f}, {0xfe20, 0xfe2f}, {0xfeff, 0xfeff},
};

/* Unicode's East Asian Wide and Fullwidth blocks, and the emoji blocks. */
static const Range double_width[] = {
    {0x1100, 0x115f},   {0x2e80, 0x303e},   {0x3041, 0xa4cf},   {0xac00, 0xd7a3},
    {0xf900, 0xfaff},   {0xfe30, 0xfe6f},   {0xff00, 0xff60},   {0xffe0, 0xffe6},
    {0x1f300, 0x1f64f}, {0x1f680, 0x1f6ff}, {0x1f900, 0x1faff}, {0x20000, 0x3fffd},
};

static bool in_ranges(uint32_t code_point, const Range *ranges, int count)
{
    for (int i = 0; i < count && code_point >= ranges[i].first; i++)
        if (code_point <= ranges[i].last)
            return true;
    return false;
}

uint32_t utf8_next(const char **cursor)
{
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)(*cursor)++;
    if (bytes[0] < 0x80)
        return bytes[0];
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4)
        return UTF8_REPLACEMENT;

    int extra = 1 + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t code_point = bytes[0] & (0x3fU >> extra);
    for (int i = 1; i <= extra; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return UTF8_REPLACEMENT;
        code_point = code_point << 6 | (bytes[i] & 0x3fU);
    }
    bool is_surrogate = code_point >= 0xd800 && code_point <= 0xdfff;
    if (code_point < smallest[extra] || code_point > 0x10ffff || is_surrogate)
        return UTF8_REPLACEMENT;
    *cursor += extra;
    return code_point;
}

int utf8_encode(uint32_t code_point, char bytes[UTF8_MAX_BYTES])
{
    static const uint8_t lead[] = {0, 0xc0, 0xe0, 0xf0};
    int extra = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    for (int i = extra; i > 0; i--, code_point >>= 6)
        bytes[i] = (char)(0x80 | (code_point & 0x3f));
    bytes[0] = (char)(lead[extra] | code_point);
    return extra + 1;
}

bool character_is_control(uint32_t code_point)
{
    bool reorders_text = (code_point >= 0x202a && code_point <= 0x202e) ||
                         (code_point >= 0x2066 && code_point <= 0x2069);
    return code_point < 0x20 || (code_point >= 0x7f && code_point < 0xa0) || reorders_text;
}

int character_width(uint32_t code_point)
{
    if (in_ranges(code_point, zero_width, COUNT_OF(zero_width)))
        return 0;
    return in_ranges(code_point, double_width, COUNT_OF(double_width)) ? 2 : 1;
}

int utf8_width(const char *string)
{
    int width = 0;
    while (*string)
        width += character_width(utf8_next(&string));
    return width;
}
