/* Names and amounts, in the fewest words that are still exact. */
#include "view/narrate/labels.h"

#include "base/numbers.h"
#include "base/utf8.h"
#include "view/canvas/glyphs.h"
#include "view/narrate/sentence.h"
#include "view/query/access.h"
#include "view/query/progress.h"
#include "view/query/warps.h"

#include <inttypes.h>
#include <math.h>

ShortString duration_text(const ViewContext *at, Cycle cycles)
{
    return format_time(machine_microseconds(at->machine, cycles));
}

const char *ending_prefix(const ViewContext *at)
{
    return has_faulted(at) ? GLYPH_FAULT " " : at->is_over ? GLYPH_DONE " " : "";
}

ShortString stopwatch_text(const ViewContext *at)
{
    return short_format("%s%s", ending_prefix(at), duration_text(at, elapsed_cycles(at)).text);
}

ShortString issued_text(const ViewContext *at, int64_t count)
{
    return short_format(tr_count(at->phrases, count, "%s instruction", "%s instructions"),
                        format_count(count).text);
}

ShortString passes_text(const ViewContext *at, double passes, double ideal)
{
    return short_format(
        tr_count(at->phrases, (int64_t)ceil(passes), "%s pass, ideal %s", "%s passes, ideal %s"),
        format_number(passes).text, format_number(ideal).text);
}

ShortString sectors_text(const ViewContext *at, double sectors, double ideal)
{
    return short_format(tr_count(at->phrases, (int64_t)ceil(sectors), "%s sector, ideal %s",
                                 "%s sectors, ideal %s"),
                        format_number(sectors).text, format_number(ideal).text);
}

/* A pattern that has a name says more than a count, so the names are tried first. */
ShortString lane_text(const ViewContext *at, LaneMask lanes)
{
    const LaneMask even = UINT64_C(0x5555555555555555);
    int count = lane_count(lanes);
    if (count == 0)
        return short_format("%s", tr(at->phrases, "no lanes"));
    int first = __builtin_ctzll(lanes), last = MAX_LANES - 1 - __builtin_clzll(lanes);
    if (count == 1)
        return short_format(tr(at->phrases, "lane %d"), first);
    if (lanes == every_lane(at))
        return short_format(tr(at->phrases, "all %d lanes"), count);
    if (count == 2)
        return short_format(tr(at->phrases, "lanes %d and %d"), first, last);
    if (lanes == (every_lane(at) & even))
        return short_format("%s", tr(at->phrases, "the even lanes"));
    if (lanes == (every_lane(at) & ~even))
        return short_format("%s", tr(at->phrases, "the odd lanes"));
    if (last - first + 1 == count)
        return short_format(tr(at->phrases, "lanes %d-%d"), first, last);
    return short_format(tr(at->phrases, "%d lanes"), count);
}

static bool needs_block(const ViewContext *at, const WarpRecord *warp)
{
    return warp->block > 0 || (at->launch && dim3_volume(at->launch->grid) > 1);
}

ShortString position_text(Dim3 size, uint64_t index)
{
    Dim3 place = dim3_position(size, index);
    return size.z > 1   ? short_format("(%u, %u, %u)", place.x, place.y, place.z)
           : size.y > 1 ? short_format("(%u, %u)", place.x, place.y)
                        : format_count(place.x);
}

/* Only the followed launch's grid is at hand, so a block of another goes by its number. */
static ShortString block_text(const ViewContext *at, const WarpRecord *warp)
{
    return at->launch && at->launch->id == warp->launch
               ? position_text(at->launch->grid, warp->block)
               : format_count((int64_t)warp->block);
}

static ShortString threads_in_block(const ViewContext *at, LaneMask lanes)
{
    int count = lane_count(lanes);
    int lowest = count ? __builtin_ctzll(lanes) : 0;
    int first = at->record->index * at->spec->warp_size + lowest;
    bool is_flat = at->launch->block.y * at->launch->block.z == 1;
    if (count == 1)
        return short_format(tr(at->phrases, "thread %s"),
                            position_text(at->launch->block, (uint64_t)first).text);
    if (is_flat && count > 1 && MAX_LANES - __builtin_clzll(lanes) - lowest == count)
        return short_format(tr(at->phrases, "threads %d-%d"), first, first + count - 1);
    return short_format(tr(at->phrases, "%d threads"), count);
}

ShortString thread_text(const ViewContext *at, LaneMask lanes)
{
    if (!at->launch)
        return lane_text(at, lanes);
    ShortString threads = threads_in_block(at, lanes);
    if (!needs_block(at, at->record))
        return threads;
    return short_format(tr(at->phrases, "%s of block %s"), threads.text,
                        block_text(at, at->record).text);
}

ShortString warp_text(const ViewContext *at, int warp)
{
    assert(warp >= 0 && warp < at->trace->warps.count);
    const WarpRecord *record = &at->trace->warps.items[warp];
    if (!needs_block(at, record))
        return short_format(tr(at->phrases, "warp %d"), record->index);
    return short_format(tr(at->phrases, "warp %d of block %s"), record->index,
                        block_text(at, record).text);
}

static ShortString block_warp_label(const ViewContext *at, uint64_t block, int index)
{
    return short_format(tr(at->phrases, "block %s warp %d"), short_format("%" PRIu64, block).text,
                        index);
}

ShortString warp_label(const ViewContext *at, int warp)
{
    const WarpRecord *record = &at->trace->warps.items[warp];
    return needs_block(at, record) ? block_warp_label(at, record->block, record->index)
                                   : short_format(tr(at->phrases, "warp %d"), record->index);
}

/* Racers get the same room however many blocks each has, so that their time axes line up. */
int warp_label_columns(const ViewContext *at)
{
    enum { SHORT_COLUMNS = 11, RACE_COLUMNS = 17 };
    uint64_t blocks = at->launch ? dim3_volume(at->launch->grid) : 1;
    if (at->is_race || blocks == 1)
        return blocks == 1 ? SHORT_COLUMNS : RACE_COLUMNS;
    int last_warp = (int)(dim3_volume(at->launch->block) - 1) / at->spec->warp_size;
    return utf8_width(block_warp_label(at, blocks - 1, last_warp).text) + 2;
}

ShortString level_text(const ViewContext *at, int level)
{
    return level < gpu_spec_cache_count(at->spec) ? short_format("L%d", level + 1)
                                                  : short_format("DRAM");
}

ShortString instruction_text(const ViewContext *at, int pc)
{
    Text text = {0};
    disassemble_instruction(at->program, pc, &text);
    ShortString result = short_format("%s", text_string(&text));
    text_free(&text);
    return result;
}

const char *state_text(const ViewContext *at, const StateRecord *state)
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

/* Racers are different code on different warps, so their titles leave out the number and the
 * index. */
ShortString access_title(const ViewContext *at, const AccessRecord *access)
{
    const Instruction *instruction = access_instruction(at, access);
    const Site *site = access_site(at, access);
    ShortString warp = at->is_race ? short_format("%s", tr(at->phrases, "one warp"))
                                   : warp_text(at, access_issue(at, access)->warp);
    ShortString what = site && site->text && !at->is_race ? short_format("%s", site->text)
                       : site && site->base && *site->base
                           ? short_format("%s[" GLYPH_MORE "]", site->base)
                           : short_format(tr(at->phrases, "on line %d"), instruction->span.line);
    Text title = {0};
    if (instruction->op == OP_ATOMIC)
        say(&title, tr(at->phrases, "%s updates %s"), warp.text, what.text);
    else if (instruction->op == OP_STORE)
        say(&title, tr(at->phrases, "%s stores %s"), warp.text, what.text);
    else
        say(&title, tr(at->phrases, "%s loads %s"), warp.text, what.text);
    ShortString result = short_format("%s", text_string(&title));
    text_free(&title);
    return result;
}

ShortString elapsed_text(const ViewContext *at)
{
    if (at->scene->axis.counts_seconds)
        return duration_text(at, elapsed_cycles(at));
    return short_format(tr(at->phrases, "%s cycles"), format_count(elapsed_cycles(at)).text);
}

ShortString arrays_remark(const ViewContext *at)
{
    bool has_others = at->whole_run && at->whole_run->sms_used > 1;
    if (has_others && at->scene->audience.is_introductory)
        return short_format("%s", tr(at->phrases, "marked for some blocks only"));
    return has_others ? short_format(tr(at->phrases, "marked for SM %d only"), at->trace->sm)
                      : (ShortString){""};
}
