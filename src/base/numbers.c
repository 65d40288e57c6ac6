/* Picks a unit, then rounds. Commas are set by hand and not by printf's `'` flag, so that a frame
 * is the same in every locale. */
#include "base/numbers.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* Puts commas into the whole part of a number that printf has written. */
static ShortString with_commas(const char *digits)
{
    ShortString result;
    int sign = *digits == '-', whole_end = sign + (int)strspn(digits + sign, "0123456789");
    int length = 0;
    for (int i = 0; digits[i] && length < SHORT_STRING_BYTES - 2; i++) {
        if (i > sign && i < whole_end && (whole_end - i) % 3 == 0)
            result.text[length++] = ',';
        result.text[length++] = digits[i];
    }
    result.text[length] = '\0';
    return result;
}

ShortString format_count(int64_t count)
{
    ShortString digits = short_format("%" PRId64, count);
    return count < 1000 ? digits : with_commas(digits.text);
}

ShortString format_decimal(double number, int decimals)
{
    assert(decimals >= 0);
    return with_commas(short_format("%.*f", decimals, number).text);
}

/* A prefix takes over at 999.5, which three digits would otherwise round to "1e+03". */
static ShortString compact_digits(double number)
{
    double size = fabs(number);
    if (size >= 999.5e6 && size < 999.5e9)
        return short_format("%.3gG", number / 1e9);
    if (size >= 999.5e3 && size < 999.5e6)
        return short_format("%.3gM", number / 1e6);
    if (size >= 1e5 && size < 999.5e3)
        return short_format("%.0fk", number / 1e3);
    return short_format(size >= 100 && size < 1e6 ? "%.0f" : "%.3g", number);
}

static ShortString prose_digits(double number)
{
    double size = fabs(number);
    if (size >= 100)
        return format_decimal(number, 0);
    ShortString digits = short_format(size >= 1 ? "%.1f" : "%.2g", number);
    char *point = strchr(digits.text, '.');
    if (point && strcmp(point, ".0") == 0)
        *point = '\0';
    return digits;
}

ShortString format_quantity(double value, Quantity quantity, Precision precision)
{
    static const struct {
        double step;
        const char *units[6]; /* They run out with NULL. */
    } scales[] = {
        [QUANTITY_BYTES] = {1024, {"B", "KiB", "MiB", "GiB", "TiB"}},
        [QUANTITY_MICROSECONDS] = {1000, {"µs", "ms", "s"}},
    };
    bool is_compact = precision == PRECISION_COMPACT;
    if (quantity == QUANTITY_PLAIN)
        return is_compact ? compact_digits(value) : prose_digits(value);
    if (quantity == QUANTITY_MICROSECONDS && is_compact && value < 1 && value != 0)
        return short_format("%s ns", compact_digits(value * 1000).text);
    const char *const *unit = scales[quantity].units;
    for (; fabs(value) >= scales[quantity].step && unit[1]; unit++)
        value /= scales[quantity].step;
    return short_format("%s %s", format_quantity(value, QUANTITY_PLAIN, precision).text, *unit);
}

ShortString format_number(double number)
{
    return format_quantity(number, QUANTITY_PLAIN, PRECISION_COMPACT);
}

ShortString format_bytes(uint64_t bytes)
{
    return format_quantity((double)bytes, QUANTITY_BYTES, PRECISION_COMPACT);
}

ShortString format_time(double microseconds)
{
    return format_quantity(microseconds, QUANTITY_MICROSECONDS, PRECISION_COMPACT);
}

ShortString format_rate(double gb_per_s)
{
    if (gb_per_s > 0 && gb_per_s < 1)
        return short_format("%s MB/s", format_number(gb_per_s * 1000).text);
    return short_format("%s GB/s", format_number(gb_per_s).text);
}

int percent_of(double part, double whole)
{
    return whole > 0 ? (int)lround(100 * part / whole) : 0;
}
