/* What initcheck's shadows mean, on the GPU and on the host alike.
 *
 * A shadow has one byte, a state, for each byte of its value. The state is BYTE_WRITTEN, or else
 * says which bits are undefined and which read is to blame: their origin. */
#pragma once

#include "memory/region.h"
#include "sanitizer/bits.h"
#include "sanitizer/sanitizer.h"

#define EVERY_BYTE UINT64_C(0x0101010101010101)

enum {
    BYTE_IN_RED_ZONE = BYTE_NEVER_WRITTEN_ON_GPU - 1, /* Between two shared variables. */
    MAX_STATES = BYTE_IN_RED_ZONE - 1,                /* Those that are left, from 1. */
};

typedef struct StateMeaning {
    int origin;
    uint8_t undefined;
    bool is_computed; /* By more than copying, masking and shifting. */
} StateMeaning;

/* A place that produced an uninitialised value. It becomes a finding once the value matters. */
typedef struct ValueOrigin {
    const Instruction *instruction;
    /* The allocation or the variable that it read, or 0; and the words that it read it by. */
    uintptr_t object;
    const char *name;
    Finding finding;
    bool is_reported;
} ValueOrigin;

typedef struct Origins {
    ARRAY(ValueOrigin) list;
    StateMeaning meanings[1 + MAX_STATES];
    int state_count;
    bool has_lost_work; /* A kernel or a copy failed, so its results are sure to be missing. */
} Origins;

/* A value with its shadow. */
typedef struct Tracked {
    uint64_t value, shadow;
} Tracked;

static inline bool is_never_written(int state)
{
    return state >= BYTE_NEVER_WRITTEN_ON_GPU;
}

/* Whether an operand's value matters to an instruction that is not arithmetic, or is only passed
 * on. */
static inline bool is_operand_used(Opcode code, int operand)
{
    switch (code) {
    case OP_RETURN: return false;
    case OP_STORE:
    case OP_CALL: return operand == 0;
    case OP_SHUFFLE: return operand != 1;
    default: return true;
    }
}

/* The state of a byte that this instruction makes undefined; NONE if that needs a new origin. */
int origin_state(Sanitizer *sanitizer, const Instruction *instruction, Span span);
/* The caller fills in the rest of its finding. Valid until the next is added. */
ValueOrigin *origin_add(Sanitizer *sanitizer, const Instruction *instruction, Span span,
                        FindingReason reason);
/* Likewise, for a read of a byte that was never written. */
ValueOrigin *origin_add_read(Sanitizer *sanitizer, const Instruction *instruction, Span span,
                             const AccessAttempt *read, int state);
/* The origin's instruction, if all of the byte is undefined and was only copied; else NULL. */
const Instruction *copied_from(const Sanitizer *sanitizer, int state);

PartialValue partial_value(const Sanitizer *sanitizer, Tracked tracked);
/* The same shadow, with only these of its bits still undefined. */
uint64_t shadow_narrowed(Sanitizer *sanitizer, uint64_t shadow, uint64_t undefined, Span where);
/* For an arithmetic instruction. */
uint64_t shadow_of_result(Sanitizer *sanitizer, const Instruction *instruction,
                          const Tracked operands[ARITHMETIC_OPERANDS]);
bool shadow_is_computed(const Sanitizer *sanitizer, uint64_t shadow);
/* Makes a finding of the shadow's origin, if it has one that has not been reported. */
void report_use(Sanitizer *sanitizer, uint64_t shadow, ValueUse use, Span where);
