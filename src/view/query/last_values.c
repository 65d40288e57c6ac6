/* Lists the variables of a function, and keeps their values as text. */
#include "view/query/last_values.h"

#include "view/query/values.h"
#include "view/query/warps.h"

/* Locals come before parameters, which are the same in every lane. */
VariableList variables_of(const ViewContext *at, const Function *function)
{
    VariableList variables = {0};
    for (int parameters = 0; function && parameters < 2; parameters++)
        array_each (variable, &at->program->variables) {
            const Source *source = variable->span.source;
            bool is_parameter = false;
            array_each (parameter, &function->parameters)
                is_parameter |= parameter->name && string_equal(parameter->name, variable->name);
            if (variables.count < MAX_VARIABLES && is_parameter == parameters && source &&
                !source->is_system &&
                variable_is_placed(variable, function->first_pc, function->end_pc))
                variables.items[variables.count++] = variable;
        }
    return variables;
}

struct LastValues {
    int sm, launch, index;
    uint64_t block;
    VariableList variables;
    ShortString values[]; /* For each row, those of all lanes; empty where there is none. */
};

const Function *function_of_warp(const ViewContext *at)
{
    const Warp *warp = live_warp(at, at->warp);
    if (!warp || !warp->paths.count || !at->launch)
        return NULL;
    int pc = lane_pc(at, at->lane);
    return program_function_at(at->program, pc == NONE ? warp->paths.items[0].pc : pc);
}

static Cycle last_issue_cycle(const ViewContext *at)
{
    return at->record && at->record->issues.count > 0 && at->record->end != NEVER
               ? at->trace->issues.items[*array_last(&at->record->issues)].cycle
               : NEVER;
}

static const LastValues *last_values_of(const ViewContext *at)
{
    const LastValues *last = at->scene->last_values;
    bool is_own = last && at->now >= last_issue_cycle(at) && last->sm == at->trace->sm &&
                  last->launch == at->record->launch && last->block == at->record->block &&
                  last->index == at->record->index;
    return is_own ? last : NULL;
}

const VariableList *last_variables(const ViewContext *at)
{
    const LastValues *last = last_values_of(at);
    return last ? &last->variables : NULL;
}

Cycle last_values_cycle(const Scene *scene)
{
    const ViewContext *at = context_of(scene);
    bool is_whole =
        at->trace->from <= scene->axis.start && at->trace->until > at->outcome->last_cycle;
    Cycle cycle = last_issue_cycle(at);
    return is_whole && at->now >= cycle && cycle > 0 && !last_values_of(at) ? cycle - 1 : NEVER;
}

LastValues *last_values_take(const Scene *scene)
{
    Scene then = *scene;
    then.warp = scene_warp(scene);
    then.cycle = last_values_cycle(scene);
    assert(then.cycle != NEVER);
    const ViewContext *at = context_of(&then);
    VariableList variables = variables_of(at, function_of_warp(at));
    int lanes = at->spec->warp_size;
    LastValues *last =
        allocate(sizeof *last + sizeof(ShortString) * (size_t)(variables.count * lanes));
    *last = (LastValues){.sm = at->trace->sm,
                         .launch = at->record->launch,
                         .index = at->record->index,
                         .block = at->record->block,
                         .variables = variables};
    for (int i = 0; i < variables.count * lanes; i++)
        if (!variable_text(at, variables.items[i / lanes], i % lanes, VARIABLE_COLUMNS,
                           &last->values[i]))
            last->values[i] = (ShortString){""};
    return last;
}

bool value_in_lane(const ViewContext *at, const Variable *variable, int lane, ShortString *out)
{
    const LastValues *last = last_values_of(at);
    for (int row = 0; last && row < last->variables.count; row++)
        if (last->variables.items[row] == variable) {
            *out = last->values[row * at->spec->warp_size + lane];
            return *out->text;
        }
    return variable_text(at, variable, lane, VARIABLE_COLUMNS, out);
}
