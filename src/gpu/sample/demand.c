/* The timing model's costs, added up in place of being booked. */
#include "gpu/sample/demand.h"

#include "gpu/timing/request.h"

#include <math.h>

/* A warp is taken to have this many loads on their way at once. */
enum { OVERLAPPED_LOADS = 3 };

static DemandKind kind_of_unit(Unit unit)
{
    switch (unit) {
    case UNIT_INT: return DEMAND_INT;
    case UNIT_FP32: return DEMAND_FP32;
    case UNIT_FP64: return DEMAND_FP64;
    case UNIT_SFU: return DEMAND_SFU;
    case UNIT_LOAD_STORE:
    case UNIT_TEXTURE: return DEMAND_PASSES;
    default: return DEMAND_ISSUE;
    }
}

Demand demand_of_cost(const GpuSpec *spec, const Cost *cost)
{
    double cycles_per_tick = 1.0 / TICKS_PER_CYCLE / spec->schedulers;
    Demand demand = {0};
    demand.of[kind_of_unit(cost->unit)] = (double)cost->unit_time * cycles_per_tick;
    demand.of[DEMAND_ISSUE] = (double)cost->issue_time * cycles_per_tick;
    demand.of[DEMAND_LATENCY] = MAXIMUM(cost->latency, 1);
    if (cost->kind == COST_BRANCH)
        demand.of[DEMAND_LATENCY] += spec->branch.condition_latency + spec->branch.taken_latency;
    else if (cost->kind == COST_SHUFFLE)
        demand.of[DEMAND_LATENCY] += spec->shuffle_latency;
    else if (cost->kind == COST_BARRIER)
        demand.of[DEMAND_LATENCY] += spec->barrier.latency;
    return demand;
}

static double pass_cycles(const GpuSpec *spec, const Request *request, Space space)
{
    Passes passes;
    if (space != SPACE_SHARED) {
        constant_passes(request, &passes);
        return passes.count * spec->constant.pass_cycles;
    }
    shared_passes(spec, request, &passes);
    if (request->kind != ACCESS_ATOMIC)
        return passes.count * spec->shared.pass_cycles;
    return passes.count *
           (request->is_float ? spec->atomic.shared_float_cycles : spec->atomic.shared_cycles);
}

/* Local memory interleaves its lanes, so only their distinct offsets take more sectors. */
static int sectors_of(const GpuSpec *spec, const Request *request, Space space)
{
    Sectors sectors;
    coalesce(spec, request, &sectors);
    if (space != SPACE_LOCAL)
        return sectors.count;
    return MAXIMUM(DIVIDE_UP(lane_count(request->lanes) * request->bytes, spec->sector_bytes),
                   MINIMUM(sectors.bytes / request->bytes * 2, lane_count(request->lanes)));
}

static void add_request(const GpuSpec *spec, const Request *request, Space space, Demand *demand)
{
    double cycles, latency = spec->shared.latency;
    if (space == SPACE_GLOBAL || space == SPACE_LOCAL) {
        int sectors = sectors_of(spec, request, space);
        demand->of[DEMAND_SECTORS] += sectors;
        cycles = fmax(spec->request_cycles,
                      (double)sectors * spec->sector_bytes / (spec->banks * BANK_BYTES));
        latency = spec->dram.latency / 2.0;
    } else {
        cycles = pass_cycles(spec, request, space);
    }
    demand->of[DEMAND_PASSES] = fmax(demand->of[DEMAND_PASSES], cycles);
    demand->of[DEMAND_LATENCY] +=
        cycles + (request->kind == ACCESS_STORE ? 0 : latency / OVERLAPPED_LOADS);
}

Demand demand_of_access(const Executor *executor, const Cost *cost, const Effect *effect)
{
    const Instruction *instruction = &executor->program->code.items[effect->pc];
    Demand demand = demand_of_cost(executor->spec, cost);
    for (int i = 0; i < effect->access_count && kind_of_unit(cost->unit) == DEMAND_PASSES; i++) {
        const WarpAccess *access = &effect->accesses[i];
        Request request = request_of(executor->spec, instruction, access, effect->executed);
        add_request(executor->spec, &request, access->space, &demand);
    }
    return demand;
}

double demand_bottleneck(const Demand *demand)
{
    double most = 0;
    for (int kind = 0; kind <= DEMAND_PASSES; kind++)
        most = MAXIMUM(most, demand->of[kind]);
    return most;
}
