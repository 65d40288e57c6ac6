/* Lets something above the host watch it execute, without the host knowing what for. An observer
 * may keep a shadow beside each byte of the registers, as the memory keeps a state beside each of
 * its own. Calls, returns and stores carry those along. */
#pragma once

#include "host/interpreter.h"
#include "memory/region.h"

typedef struct HostObserver {
    /* Just before an instruction that names a register with a shadow. */
    void (*instruction)(void *context, HostLane *lane, const Instruction *instruction);
    /* Just before a load, store or atomic that lies within `region`. */
    void (*access)(void *context, HostLane *lane, const Instruction *access, const Region *region,
                   Address address);
} HostObserver;

/* The memory must track what is initialised, or else most accesses take a quick way that tells
 * nobody. */
void host_lane_observe(HostLane *lane, const HostObserver *observer, void *context);

/* Any operand of the running call, the slow way; and its shadow. */
uint64_t host_operand(const HostLane *lane, Operand operand, ValueType type);
uint64_t host_shadow(const HostLane *lane, Operand operand, ValueType type);
void host_set_shadow(HostLane *lane, int index, ValueType type, uint64_t shadow);
/* An access of the running call, with all that is known of where it goes. */
AccessAttempt host_attempt(const HostLane *lane, const Instruction *instruction, Address address,
                           uint64_t size, bool is_write);
