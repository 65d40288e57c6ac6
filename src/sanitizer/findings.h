/* How a check reports. It makes a key, asks finding_add() for a record, and fills that in where
 * it lies (see span_assign). */
#pragma once

#include "sanitizer/sanitizer.h"

/* What tells one bug from another. */
typedef struct FindingKey {
    FindingKind kind;
    bool is_note;
    Span span, other;
} FindingKey;

/* Each is told once, however many threads meet it. */
bool finding_is_new(const Sanitizer *sanitizer, const FindingKey *key);
/* NULL unless it is new. The record is valid until the next is added. */
Finding *finding_add(Sanitizer *sanitizer, const FindingKey *key, FindingReason reason);
/* Likewise, for what one lane does now. */
Finding *finding_add_at(const Executor *executor, const Warp *warp, int lane, const FindingKey *key,
                        FindingReason reason);

/* For what is part of a mistake that is already listed. Its own symptoms are dropped too. */
void finding_add_symptom(Sanitizer *sanitizer, const FindingKey *key);
/* A note, once for each bound, that something was not checked. */
void finding_add_unchecked(Sanitizer *sanitizer, Unchecked bound, Span span, int amount);
/* Without its padding: see span_assign. */
void finding_key_assign(FindingKey *to, const FindingKey *from);

/* For a record that is kept aside, and may become a finding later. */
void finding_begin(Finding *finding, const FindingKey *key, FindingReason reason);
void finding_locate(Finding *finding, const Executor *executor, const Warp *warp, int lane);

/* Fills in the facts of an access by a thread of the launch that `block` belongs to. */
void describe_thread_access(const Executor *executor, const ThreadBlock *block,
                            const Instruction *instruction, bool is_write, Address address,
                            AccessFacts *facts);
/* Adds the executor's fault. */
void check_fault(Executor *executor, const ThreadBlock *block);
