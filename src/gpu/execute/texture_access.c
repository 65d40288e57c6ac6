/* A warp's reads of a texture. memory/texture.c works out the value for each lane. */
#include "gpu/execute/calls.h"
#include "gpu/execute/handlers.h"
#include "gpu/execute/lanes.h"
#include "gpu/execute/meter.h"

static bool refuse_texture(WarpStep *step, const Op *op, int lane, const Texture *texture)
{
    FaultReason reason = !texture                ? REASON_TEXTURE_UNKNOWN
                         : texture->is_destroyed ? REASON_TEXTURE_DESTROYED
                                                 : REASON_TEXTURE_MEMORY;
    Executor *executor = step->executor;
    return lane_fault(executor, step->warp, step->first_lane + lane,
                      texture ? FAULT_USE_AFTER_FREE : FAULT_OUT_OF_BOUNDS, reason,
                      call_span(executor->program, step->call, op->instruction));
}

bool execute_texture(WarpStep *step, Op *op, RowMask lanes)
{
    const Memory *memory = step->executor->memory;
    step->engine->tally.requests++;
    Address addresses[ROW_LANES];
    int count = 0;
    each_lane (lane, lanes) {
        const Texture *texture =
            texture_find(memory, row_get(step_row(step, op->operands[0]), lane, 2));
        uint32_t coordinates[3];
        for (int axis = 0; axis < 3; axis++)
            coordinates[axis] = step_row(step, op->operands[1 + axis])[lane];
        Texel texel;
        if (!texture || texture->is_destroyed ||
            !texture_sample(memory, step->executor->device, texture, op->instruction->dimensions,
                            coordinates, &texel))
            return refuse_texture(step, op, lane, texture);
        for (int i = 0; i < op->instruction->count; i++)
            step_register(step, op->results[i])[lane] = texel.channels[i];
        addresses[count++] = texel.address;
        if (step->effect) {
            WarpAccess *access = &step->effect->accesses[0];
            step->effect->access_count = 1;
            access->mode = MODE_READ;
            access->space = SPACE_GLOBAL;
            access->bytes = texture_texel_bytes(texture);
            access->addresses[step->first_lane + lane] = texel.address;
        }
    }
    if (meter_wants_touches(step->engine->meter))
        step->engine->meter->touch(step->engine->meter, op, addresses, count, 1);
    return true;
}
