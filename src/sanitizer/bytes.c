/* Which bytes of a result are uninitialised, for the instructions that cut a word into parts and
 * put it together again: masks, shifts and conversions between integers.
 *
 * Bit-fields and the small members of a struct are read and set this way, beside neighbours or
 * padding that may never have been written. States are kept for bytes, not bits, so a byte that
 * has come to hold both kinds of bit counts as written: a missed bug is better than a false one. */
#include "sanitizer/bytes.h"

static int byte_of(uint64_t word, int index)
{
    return (int)(word >> 8 * index & 0xff);
}

static int derived(int state)
{
    return state ? (state & ~BYTE_CUT) | BYTE_DERIVED : BYTE_WRITTEN;
}

/* A byte that was cut out whole is a mere copy again once it has been put somewhere. */
static int put_back(int state)
{
    if (!(state & BYTE_CUT))
        return state;
    return state & BYTE_DERIVED ? BYTE_WRITTEN : state & ~BYTE_CUT;
}

static int cut_whole(int state)
{
    return state & BYTE_DERIVED || !state ? derived(state) : state | BYTE_CUT;
}

static int masked(int state, int mask)
{
    if (!state || mask == 0)
        return BYTE_WRITTEN;
    return mask == 0xff ? cut_whole(state) : state | BYTE_CUT | BYTE_DERIVED;
}

static int and_byte(const Tracked *a, const Tracked *b, int index)
{
    int first = byte_of(a->shadow, index), second = byte_of(b->shadow, index);
    if (first && second)
        return derived(first);
    return first ? masked(first, byte_of(b->value, index))
                 : masked(second, byte_of(a->value, index));
}

/* `flags |= 4` does not set a part of the word: it counts on what the word held. */
static bool is_uncut(uint64_t shadow, int width)
{
    for (int i = 0; i < width; i++)
        if (!byte_of(shadow, i) || byte_of(shadow, i) & BYTE_CUT)
            return false;
    return true;
}

static int or_byte(const Tracked *a, const Tracked *b, int index, int width)
{
    int first = byte_of(a->shadow, index), second = byte_of(b->shadow, index);
    if (is_uncut(a->shadow, width) || is_uncut(b->shadow, width))
        return derived(first ? first : second);
    return put_back(first) ? put_back(first) : put_back(second);
}

static int shifted_byte(const Instruction *shift, uint64_t shadow, uint32_t amount, int index)
{
    int width = value_bytes(shift->type), bits = 8 * width;
    int distance = (int)MINIMUM(amount, (uint32_t)bits);
    int low = 8 * index + (shift->op == OP_SHIFT_LEFT ? -distance : distance), high = low + 7;
    if (high < 0 || (low >= bits && !value_is_signed(shift->type)))
        return BYTE_WRITTEN;
    int first = byte_of(shadow, CLAMP(low, 0, bits - 1) / 8);
    int second = byte_of(shadow, CLAMP(high, 0, bits - 1) / 8);
    return distance % 8 == 0 ? cut_whole(first) : second ? derived(first) : BYTE_WRITTEN;
}

static int converted_byte(const Instruction *convert, uint64_t shadow, int index)
{
    int to = value_bytes(convert->type), from = value_bytes(convert->from);
    int state = index < MINIMUM(to, from) ? byte_of(shadow, index) : BYTE_WRITTEN;
    return to < from && !(state & BYTE_DERIVED) ? put_back(state) : state;
}

bool instruction_moves_bytes(const Instruction *instruction)
{
    Opcode op = instruction->op;
    if (op == OP_CONVERT)
        return !value_is_float(instruction->type) && !value_is_float(instruction->from);
    return op == OP_AND || op == OP_OR || op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT;
}

static int result_byte(const Instruction *instruction, const Tracked *a, const Tracked *b,
                       int index)
{
    switch (instruction->op) {
    case OP_AND: return and_byte(a, b, index);
    case OP_OR: return or_byte(a, b, index, value_bytes(instruction->type));
    case OP_CONVERT: return converted_byte(instruction, a->shadow, index);
    default:
        return b->shadow ? derived(first_state(b->shadow))
                         : shifted_byte(instruction, a->shadow, (uint32_t)b->value, index);
    }
}

uint64_t shadow_of_moved_bytes(const Instruction *instruction, Tracked a, Tracked b)
{
    uint64_t shadow = 0;
    for (int i = 0; (a.shadow || b.shadow) && i < value_bytes(instruction->type); i++)
        shadow |= (uint64_t)result_byte(instruction, &a, &b, i) << 8 * i;
    return shadow;
}
