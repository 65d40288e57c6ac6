/* Goes through a machine field by field, whichever table describes them. */
#pragma once

#include "system/description/machine.h"

/* The GPU's fields, then the rest of the machine's. NULL stands before the first and after the
 * last. */
const Field *machine_next_field(const Field *field);
size_t field_bytes(const Field *field);
/* NAN for a field that holds no number. */
double field_number(const Field *field, const Machine *machine);
bool field_differs(const Field *field, const Machine *one, const Machine *other);
