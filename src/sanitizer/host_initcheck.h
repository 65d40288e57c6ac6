/* Uses of uninitialised values on the host: see initcheck.c. */
#pragma once

#include "host/observer.h"

/* Before an instruction that names a register with a shadow. */
void follow_host_registers(void *context, HostLane *lane, const Instruction *instruction);
/* Before a load or an atomic, some of whose bytes are not written. */
void follow_host_load(void *context, HostLane *lane, const Instruction *load, const Region *region,
                      Address address);
