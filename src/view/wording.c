/* Amounts and names, in the fewest words that are still exact. */
#include "view/wording.h"

#include "base/utf8.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

Words words(const char *format, ...)
{
    Words result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

Words count_words(int64_t count)
{
    if (count < 1000)
        return words("%" PRId64, count);
    return words("%s,%03d", count_words(count / 1000).text, (int)(count % 1000));
}

Words number_words(double number)
{
    double size = fabs(number);
    if (size >= 999.5e6 && size < 999.5e9)
        return words("%.3gG", number / 1e9);
    if (size >= 999.5e3 && size < 999.5e6)
        return words("%.3gM", number / 1e6);
    if (size >= 1e5 && size < 999.5e3)
        return words("%.0fk", number / 1e3);
    return words(size >= 100 && size < 1e6 ? "%.0f" : "%.3g", number);
}

Words byte_words(uint64_t bytes)
{
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB"};
    double amount = (double)bytes;
    int unit = 0;
    for (; amount >= 1024 && unit + 1 < COUNT_OF(units); unit++)
        amount /= 1024;
    return words("%s %s", number_words(amount).text, units[unit]);
}

Words time_words(double microseconds)
{
    if (microseconds >= 1e6)
        return words("%s s", number_words(microseconds / 1e6).text);
    if (microseconds >= 1e3)
        return words("%s ms", number_words(microseconds / 1e3).text);
    if (microseconds >= 1 || microseconds == 0)
        return words("%s µs", number_words(microseconds).text);
    return words("%s ns", number_words(microseconds * 1e3).text);
}

Words duration_words(const Moment *at, Cycle cycles)
{
    return time_words(machine_microseconds(at->machine, cycles));
}

const char *ending_prefix(const Moment *at)
{
    return has_faulted(at) ? GLYPH_FAULT " " : at->is_over ? GLYPH_DONE " " : "";
}

Words stopwatch_words(const Moment *at)
{
    return words("%s%s", ending_prefix(at), duration_words(at, elapsed_cycles(at)).text);
}

static double value_as_number(ValueType type, uint64_t bits)
{
    union {
        uint32_t bits;
        float number;
    } single = {(uint32_t)bits};
    union {
        uint64_t bits;
        double number;
    } whole = {bits};
    if (value_is_float(type))
        return type == VALUE_F32 ? single.number : whole.number;
    if (!value_is_signed(type))
        return (double)bits;
    return type == VALUE_S64 ? (double)(int64_t)bits : (int32_t)bits;
}

/* Digits give way until the value fits. */
Words value_words(ValueType type, uint64_t bits, int width)
{
    Text text = {0};
    value_format(type, bits, &text);
    Words result = words("%s", text_string(&text));
    text_free(&text);
    for (int digits = 6; digits > 0 && (int)strlen(result.text) > width; digits--)
        result = words("%.*g", digits, value_as_number(type, bits));
    return result;
}

int percent(double part, double whole)
{
    return whole > 0 ? (int)lround(100 * part / whole) : 0;
}

Words issued_words(const Moment *at, int64_t count)
{
    return words(tr_count(at->phrases, count, "%s instruction", "%s instructions"),
                 count_words(count).text);
}

Words passes_words(const Moment *at, double passes, double ideal)
{
    return words(
        tr_count(at->phrases, (int64_t)ceil(passes), "%s pass, ideal %s", "%s passes, ideal %s"),
        number_words(passes).text, number_words(ideal).text);
}

Words sectors_words(const Moment *at, double sectors, double ideal)
{
    return words(tr_count(at->phrases, (int64_t)ceil(sectors), "%s sector, ideal %s",
                          "%s sectors, ideal %s"),
                 number_words(sectors).text, number_words(ideal).text);
}

Words lane_words(const Moment *at, LaneMask lanes)
{
    const LaneMask even = UINT64_C(0x5555555555555555);
    int count = lane_count(lanes);
    if (count == 0)
        return words("%s", tr(at->phrases, "no lanes"));
    int first = __builtin_ctzll(lanes), last = MAX_LANES - 1 - __builtin_clzll(lanes);
    if (count == 1)
        return words(tr(at->phrases, "lane %d"), first);
    if (lanes == every_lane(at))
        return words(tr(at->phrases, "all %d lanes"), count);
    if (count == 2)
        return words(tr(at->phrases, "lanes %d and %d"), first, last);
    if (lanes == (every_lane(at) & even))
        return words("%s", tr(at->phrases, "the even lanes"));
    if (lanes == (every_lane(at) & ~even))
        return words("%s", tr(at->phrases, "the odd lanes"));
    if (last - first + 1 == count)
        return words(tr(at->phrases, "lanes %d-%d"), first, last);
    return words(tr(at->phrases, "%d lanes"), count);
}

static bool needs_block(const Moment *at, const WarpRecord *warp)
{
    return warp->block > 0 || (at->launch && dim3_volume(at->launch->grid) > 1);
}

static Words threads_in_block(const Moment *at, LaneMask lanes)
{
    int count = lane_count(lanes);
    int lowest = count ? __builtin_ctzll(lanes) : 0;
    int first = at->record->index * at->spec->warp_size + lowest;
    bool is_flat = at->launch->block.y * at->launch->block.z == 1;
    if (count == 1) {
        Dim3 place = dim3_position(at->launch->block, (uint64_t)first);
        Words index =
            is_flat ? words("%d", first) : words("(%u, %u, %u)", place.x, place.y, place.z);
        return words(tr(at->phrases, "thread %s"), index.text);
    }
    if (is_flat && count > 1 && MAX_LANES - __builtin_clzll(lanes) - lowest == count)
        return words(tr(at->phrases, "threads %d-%d"), first, first + count - 1);
    return words(tr(at->phrases, "%d threads"), count);
}

Words thread_words(const Moment *at, LaneMask lanes)
{
    if (!at->launch)
        return lane_words(at, lanes);
    Words threads = threads_in_block(at, lanes);
    if (!needs_block(at, at->record))
        return threads;
    return words(tr(at->phrases, "%s of block %s"), threads.text,
                 count_words((int64_t)at->record->block).text);
}

Words warp_words(const Moment *at, int warp)
{
    const WarpRecord *record = &at->trace->warps.items[warp];
    if (!needs_block(at, record))
        return words(tr(at->phrases, "warp %d"), record->index);
    return words(tr(at->phrases, "warp %d of block %s"), record->index,
                 count_words((int64_t)record->block).text);
}

static Words block_warp_label(const Moment *at, uint64_t block, int index)
{
    return words(tr(at->phrases, "block %s warp %d"), words("%" PRIu64, block).text, index);
}

Words warp_label(const Moment *at, int warp)
{
    const WarpRecord *record = &at->trace->warps.items[warp];
    return needs_block(at, record) ? block_warp_label(at, record->block, record->index)
                                   : words(tr(at->phrases, "warp %d"), record->index);
}

/* Racers get the same room however many blocks each has, so that their time axes line up. */
int warp_label_columns(const Moment *at)
{
    enum { SHORT_COLUMNS = 11, RACE_COLUMNS = 17 };
    uint64_t blocks = at->launch ? dim3_volume(at->launch->grid) : 1;
    if (at->is_race || blocks == 1)
        return blocks == 1 ? SHORT_COLUMNS : RACE_COLUMNS;
    int last_warp = (int)(dim3_volume(at->launch->block) - 1) / at->spec->warp_size;
    return utf8_width(block_warp_label(at, blocks - 1, last_warp).text) + 2;
}

Words level_words(const Moment *at, int level)
{
    return level < gpu_spec_cache_count(at->spec) ? words("L%d", level + 1) : words("DRAM");
}

Words instruction_words(const Moment *at, int pc)
{
    Text text = {0};
    disassemble_instruction(at->program, pc, &text);
    Words result = words("%s", text_string(&text));
    text_free(&text);
    return result;
}

const char *state_words(const Moment *at, const StateRecord *state)
{
    static const char *const stalls[STALL_REASON_COUNT] = {
        [STALL_MEMORY] = PHRASE("memory"),          [STALL_SHARED] = PHRASE("shared memory"),
        [STALL_DEPENDENCY] = PHRASE("last result"), [STALL_BARRIER] = PHRASE("barrier"),
        [STALL_UNIT_BUSY] = PHRASE("unit busy"),    [STALL_SHARED_BUSY] = PHRASE("banks busy"),
        [STALL_MEMORY_BUSY] = PHRASE("queue full"), [STALL_BRANCH] = PHRASE("branch"),
        [STALL_FETCH] = PHRASE("fetching code"),
    };
    if (!state)
        return tr(at->phrases, "not started");
    switch (state->state) {
    case STATE_SELECTED: return tr(at->phrases, "selected");
    case STATE_READY: return tr(at->phrases, "ready");
    case STATE_COMPLETED: return tr(at->phrases, "completed");
    default:
        return tr(at->phrases, stalls[state->reason] ? stalls[state->reason] : PHRASE("stalled"));
    }
}

bool say(Text *out, const char *format, ...)
{
    char before = out->length ? out->bytes[out->length - 1] : '\n';
    if (before > ' ' && before <= '~')
        text_append(out, " ");
    size_t start = out->length;
    va_list arguments;
    va_start(arguments, format);
    text_format_list(out, format, arguments);
    va_end(arguments);
    if (out->length > start && out->bytes[start] >= 'a' && out->bytes[start] <= 'z')
        out->bytes[start] += 'A' - 'a';
    return true;
}

void end_sentence(Text *out)
{
    unsigned char last = out->length ? (unsigned char)out->bytes[out->length - 1] : 0;
    if (last && last < 0x80 && (isalnum(last) || strchr(")]`'", last)))
        text_append(out, ".");
}
