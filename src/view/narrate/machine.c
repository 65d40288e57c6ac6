/* The figures that lessons talk about have a few words each. Any other is given by its name. */
#include "view/narrate/machine.h"

#include "base/numbers.h"
#include "system/description/fields.h"

typedef struct KnownField {
    const char *name;
    const char *format;
    const char *singular; /* NULL where `format` serves for 1 too. */
} KnownField;

/* In the order in which they are told. */
static const KnownField known_fields[] = {
    {"gpus", PHRASE("%s GPUs"), PHRASE("%s GPU")},
    {"sms", PHRASE("%s SMs"), PHRASE("%s SM")},
    {"warp_size", PHRASE("warps of %s")},
    {"schedulers", PHRASE("%s schedulers"), PHRASE("%s scheduler")},
    {"dram.latency", PHRASE("DRAM %s cycles")},
    {"dram.bytes_per_cycle", PHRASE("DRAM %s bytes a cycle")},
    {"clock_mhz", "%s MHz"},
    {"pcie.generation", "PCIe %s"},
    {"pcie.lanes", "PCIe ×%s"},
    {"nvlink.topology", "NVLink: %s"},
    {"fp32.lanes", PHRASE("%s FP32 lanes")},
    {"registers_per_sm", PHRASE("%s registers an SM")},
    {"max_warps_per_sm", PHRASE("%s warps an SM"), PHRASE("%s warp an SM")},
    {"max_blocks_per_sm", PHRASE("%s blocks an SM"), PHRASE("%s block an SM")},
    {"l1.bytes", "L1 %s"},
    {"l2.bytes", "L2 %s"},
    {"l1.latency", PHRASE("L1 %s cycles")},
    {"l2.latency", PHRASE("L2 %s cycles")},
    {"fp32.latency", PHRASE("FP32 %s cycles")},
    {"pcie.copy_engines", PHRASE("%s copy engines"), PHRASE("%s copy engine")},
};

/* COUNT_OF(known_fields) for one that is not among them. */
static int known_index(const Field *field)
{
    int index = 0;
    while (index < COUNT_OF(known_fields) && !string_equal(known_fields[index].name, field->name))
        index++;
    return index;
}

FieldList machine_differences(const Machine *one, const Machine *other)
{
    FieldList list = {0};
    for (const Field *field = NULL; (field = machine_next_field(field));) {
        if (field->kind == FIELD_STRING || !field_differs(field, one, other))
            continue;
        array_push(&list, field);
        const Field **place = array_last(&list);
        for (; place > list.items && known_index(place[-1]) > known_index(field); place--)
            *place = place[-1];
        *place = field;
    }
    return list;
}

ShortString machine_value_text(const Machine *machine, const Field *field)
{
    const void *place = (const char *)machine + field->offset;
    switch (field->kind) {
    case FIELD_INT: return format_count(*(const int *)place);
    case FIELD_BYTES: return format_bytes(*(const uint64_t *)place);
    case FIELD_NUMBER: return short_format("%g", *(const double *)place);
    case FIELD_BOOL: return short_format("%s", *(const bool *)place ? "true" : "false");
    case FIELD_CHOICE: return short_format("%s", field->choices[*(const int *)place]);
    default: return short_format("%s", (const char *)place);
    }
}

ShortString machine_field_text(const Phrases *phrases, const Machine *machine, const Field *field)
{
    ShortString value = machine_value_text(machine, field);
    if (known_index(field) == COUNT_OF(known_fields))
        return short_format("%s = %s", field->name, value.text);
    const KnownField *known = &known_fields[known_index(field)];
    bool is_one = known->singular && field_number(field, machine) == 1;
    return short_format(tr(phrases, is_one ? known->singular : known->format), value.text);
}
