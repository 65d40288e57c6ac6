/* Reads a field through its offset and its kind. */
#include "system/description/fields.h"

#include <math.h>

_Static_assert(offsetof(Machine, gpu) == 0, "both field tables give offsets into a Machine");

const Field *machine_next_field(const Field *field)
{
    if (!field)
        return gpu_spec_fields;
    if (field[1].name)
        return field + 1;
    const Field *last_of_gpu = gpu_spec_fields;
    while (last_of_gpu[1].name)
        last_of_gpu++;
    return field == last_of_gpu ? machine_fields : NULL;
}

size_t field_bytes(const Field *field)
{
    static const size_t sizes[] = {
        [FIELD_INT] = sizeof(int),       [FIELD_BYTES] = sizeof(uint64_t),
        [FIELD_NUMBER] = sizeof(double), [FIELD_BOOL] = sizeof(bool),
        [FIELD_CHOICE] = sizeof(int),    [FIELD_STRING] = FIELD_STRING_BYTES,
    };
    return sizes[field->kind];
}

double field_number(const Field *field, const Machine *machine)
{
    const void *place = (const char *)machine + field->offset;
    switch (field->kind) {
    case FIELD_INT: return *(const int *)place;
    case FIELD_BYTES: return (double)*(const uint64_t *)place;
    case FIELD_NUMBER: return *(const double *)place;
    default: return NAN;
    }
}

bool field_differs(const Field *field, const Machine *one, const Machine *other)
{
    return memcmp((const char *)one + field->offset, (const char *)other + field->offset,
                  field_bytes(field)) != 0;
}
