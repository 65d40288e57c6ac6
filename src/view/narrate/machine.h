/* Says how one machine differs from another. */
#pragma once

#include "base/phrases.h"
#include "base/short_string.h"
#include "system/description/machine.h"

typedef ARRAY(const Field *) FieldList;

/* The figures in which they differ, the best known first. Names are not compared. The caller frees
 * the list. */
FieldList machine_differences(const Machine *one, const Machine *other);
/* "1 SM", "DRAM 20 cycles"; or as a description would set it, "l2.ways = 4". */
ShortString machine_field_text(const Phrases *phrases, const Machine *machine, const Field *field);
/* The value alone. */
ShortString machine_value_text(const Machine *machine, const Field *field);
