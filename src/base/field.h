/* Describes the fields of a settings struct once, so that loading, range checks, "did you mean"
 * and the reference all come from one table. */
#pragma once

#include "base/common.h"

enum { FIELD_STRING_BYTES = 128 };

typedef enum {
    FIELD_INT,    /* int */
    FIELD_BYTES,  /* uint64_t */
    FIELD_NUMBER, /* double */
    FIELD_BOOL,   /* bool */
    FIELD_CHOICE, /* An enum or int: the index of one of `choices`. */
    FIELD_STRING, /* char[FIELD_STRING_BYTES] */
} FieldKind;

typedef struct Field {
    const char *name; /* Dots stand for nested tables: "l1.latency". NULL ends a table. */
    FieldKind kind;
    size_t offset;
    double minimum, maximum;
    const char *meaning;
    const char *const *choices; /* Ends with NULL. */
} Field;
