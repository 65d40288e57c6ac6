/* Counters by name, and the figures derived from them. */
#include "gpu/counters.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

const char *stall_key(StallReason reason)
{
#define X(name, key, cause) key,
    static const char *const keys[] = { STALL_REASONS(X) };
#undef X
    return keys[reason];
}

const char *stall_cause(StallReason reason)
{
#define X(name, key, cause) cause,
    static const char *const causes[] = { STALL_REASONS(X) };
#undef X
    return causes[reason];
}

void counters_add(Counters *total, const Counters *part)
{
#define X(name) total->name += part->name;
    COUNTERS(X)
#undef X
    for (int reason = 0; reason < STALL_REASON_COUNT; reason++)
        total->stalls[reason] += part->stalls[reason];
    total->ready_cycles += part->ready_cycles;
    total->predicated_off += part->predicated_off;
    total->jumps += part->jumps;
}

void counters_subtract(Counters *total, const Counters *part)
{
    Counters negative = *part;
    counters_scale(&negative, -1);
    counters_add(total, &negative);
}

void counters_scale(Counters *counters, double factor)
{
    int64_t words[sizeof *counters / sizeof(int64_t)];
    memcpy(words, counters, sizeof words);
    for (int i = 0; i < COUNT_OF(words); i++)
        words[i] = llround((double)words[i] * factor);
    memcpy(counters, words, sizeof words);
}

static int64_t counters_stall_cycles(const Counters *counters)
{
    int64_t cycles = 0;
    for (int reason = 0; reason < STALL_REASON_COUNT; reason++)
        cycles += counters->stalls[reason];
    return cycles;
}

int64_t counters_warp_cycles(const Counters *counters)
{
    return counters->instructions + counters->ready_cycles + counters_stall_cycles(counters);
}

static double ratio(int64_t part, int64_t whole)
{
    return whole ? (double)part / (double)whole : 0;
}

static double percent(int64_t part, int64_t whole)
{
    return 100 * ratio(part, whole);
}

double counters_flops_per_byte(const Counters *counters)
{
    return ratio(counters->flops, counters->dram_read_bytes + counters->dram_write_bytes);
}

/* clang-format off */
#define DERIVED(X) \
    X(ready_cycles, c->ready_cycles) \
    X(stall_cycles, counters_stall_cycles(c)) \
    X(active_lanes, ratio(c->lane_instructions, c->instructions)) \
    X(lane_use_percent, percent(c->lane_instructions, c->instructions * spec->warp_size)) \
    X(global_sectors, c->global_load_sectors + c->global_store_sectors) \
    X(sectors_per_load, ratio(c->global_load_sectors, c->global_load_requests)) \
    X(sectors_per_store, ratio(c->global_store_sectors, c->global_store_requests)) \
    X(load_efficiency_percent, \
      percent(c->global_load_bytes, c->global_load_sectors * spec->sector_bytes)) \
    X(store_efficiency_percent, \
      percent(c->global_store_bytes, c->global_store_sectors * spec->sector_bytes)) \
    X(shared_wavefronts, c->shared_load_wavefronts + c->shared_store_wavefronts) \
    X(wavefronts_per_load, ratio(c->shared_load_wavefronts, c->shared_load_requests)) \
    X(wavefronts_per_store, ratio(c->shared_store_wavefronts, c->shared_store_requests)) \
    X(all_global_requests, \
      c->global_load_requests + c->global_store_requests + c->global_atomic_requests) \
    X(all_global_sectors, \
      c->global_load_sectors + c->global_store_sectors + c->global_atomic_sectors) \
    X(all_global_bytes, c->global_load_bytes + c->global_store_bytes + c->global_atomic_bytes) \
    X(global_written_bytes, c->global_store_bytes + c->global_atomic_bytes) \
    X(all_shared_wavefronts, \
      c->shared_load_wavefronts + c->shared_store_wavefronts + c->shared_atomic_wavefronts) \
    X(all_shared_conflicts, \
      c->shared_bank_conflicts + c->shared_atomic_wavefronts - c->shared_atomic_ideal_wavefronts) \
    X(l1_hit_percent, percent(c->l1_hits, c->l1_hits + c->l1_misses)) \
    X(l2_hit_percent, percent(c->l2_hits, c->l2_hits + c->l2_misses)) \
    X(l3_hit_percent, percent(c->l3_hits, c->l3_hits + c->l3_misses)) \
    X(dram_bytes, c->dram_read_bytes + c->dram_write_bytes) \
    X(flops_per_byte, counters_flops_per_byte(c))

#define COUNTER_NAME(name) #name,
#define DERIVED_NAME(name, value) #name,
#define STALL_NAME(name, key, cause) ("stall_" key "_percent"),
static const char *const names[] = {
    COUNTERS(COUNTER_NAME) DERIVED(DERIVED_NAME) STALL_REASONS(STALL_NAME)
};

#define COUNTER_VALUE(name) (double)c->name,
#define DERIVED_VALUE(name, value) (double)(value),
#define STALL_VALUE(name, key, cause) percent(c->stalls[STALL_##name], counters_warp_cycles(c)),
double counters_value(const Counters *counters, const GpuSpec *spec, int index)
{
    const Counters *c = counters;
    double values[] = {COUNTERS(COUNTER_VALUE) DERIVED(DERIVED_VALUE) STALL_REASONS(STALL_VALUE)};
    return values[index];
}
/* clang-format on */

const char *counters_name(int index)
{
    return index < COUNT_OF(names) ? names[index] : NULL;
}

bool counters_get(const Counters *counters, const GpuSpec *spec, const char *name, double *value)
{
    for (int index = 0; index < COUNT_OF(names); index++) {
        if (string_equal(names[index], name)) {
            *value = counters_value(counters, spec, index);
            return true;
        }
    }
    return false;
}
