/* Evaluates what the user types to look at a value, like a debugger's `print`: a variable, or a
 * part of one such as a[i], p.x, p->x or *p. The parser is recursive descent. */
#include "base/numbers.h"
#include "base/suggest.h"
#include "view/narrate/narrate.h"
#include "view/narrate/sentence.h"
#include "view/query/values.h"

#include <ctype.h>

/* How deep indices and `*` may nest, which bounds the recursion. */
enum { MOST_NESTING = 8 };

typedef struct Inspector {
    LaneReader lane;
    const char *cursor; /* In the expression. */
    Text *problem;
} Inspector;

static bool skip_token(Inspector *inspector, const char *token)
{
    inspector->cursor += strspn(inspector->cursor, " ");
    if (!string_starts_with(inspector->cursor, token))
        return false;
    inspector->cursor += strlen(token);
    return true;
}

static ShortString read_name(Inspector *inspector)
{
    skip_token(inspector, "");
    const char *start = inspector->cursor;
    while (isalnum((unsigned char)*inspector->cursor) || *inspector->cursor == '_')
        inspector->cursor++;
    return short_format("%.*s", (int)(inspector->cursor - start), start);
}

/* Returns false, like the other functions that explain a failure. */
static bool refuse(const Inspector *inspector)
{
    return !say(inspector->problem, "%s",
                tr(inspector->lane.at->phrases,
                   "Name a variable or a part of one, such as `x`, `a[i]` or `p.x`."));
}

/* Names are looked up as C does: variables before symbols. Of several with one name, the one that
 * has a value at this pc is the one in scope. */
static bool find_name(Inspector *inspector, const char *name, ValuePlace *place)
{
    const ViewContext *at = inspector->lane.at;
    const Function *function = program_function_at(at->program, inspector->lane.pc);
    Suggestion suggestion = {.typed = name};
    *place = (ValuePlace){0};
    array_each (variable, &at->program->variables) {
        if (!variable_is_placed(variable, function->first_pc, function->end_pc))
            continue;
        suggestion_offer(&suggestion, variable->name);
        if (string_equal(variable->name, name) &&
            (!place->type ||
             variable_is_placed(variable, inspector->lane.pc, inspector->lane.pc + 1)))
            *place = (ValuePlace){.variable = variable, .offset = 0, .type = variable->type};
    }
    array_each (symbol, &at->program->symbols) {
        bool is_reachable = symbol->space != SPACE_SHARED && symbol->space != SPACE_HOST;
        array_each (shared, &at->launch->kernel->shared_symbols)
            is_reachable |= symbol == &at->program->symbols.items[*shared];
        if (!place->type && is_reachable && symbol->name && string_equal(symbol->name, name))
            *place =
                (ValuePlace){.variable = NULL, .offset = symbol->address, .type = symbol->type};
    }
    if (!place->type)
        say(inspector->problem,
            tr(at->phrases, "There is no `%s` here, or the optimiser removed it."), name);
    if (!place->type && suggestion.best)
        say(inspector->problem, tr(at->phrases, "Did you mean `%s`?"), suggestion.best);
    return place->type != NULL;
}

static bool has_no_value(const Inspector *inspector)
{
    return !say(inspector->problem, "%s",
                tr(inspector->lane.at->phrases,
                   "That has no value now: it is not yet set, no longer kept, or out of bounds."));
}

static bool take_element(Inspector *inspector, ValuePlace *place, uint64_t index)
{
    const DataType *type = place->type;
    if (!type->element)
        return refuse(inspector);
    if (type->kind == DATA_ARRAY && type->count && index >= type->count)
        return has_no_value(inspector);
    uint64_t address = 0;
    if (type->kind == DATA_POINTER && !lane_read_scalar(&inspector->lane, *place, &address))
        return has_no_value(inspector);
    if (type->kind == DATA_POINTER)
        *place = (ValuePlace){.variable = NULL, .offset = address};
    place->offset += index * type->element->size;
    place->type = type->element;
    return true;
}

static bool take_member(Inspector *inspector, ValuePlace *place)
{
    ShortString name = read_name(inspector);
    array_each (member, &place->type->members)
        if (string_equal(member->name, name.text)) {
            place->offset += (uint64_t)member->offset;
            place->type = member->type;
            return true;
        }
    return !say(inspector->problem, tr(inspector->lane.at->phrases, "`%s` has no member `%s`."),
                place->type->name, name.text);
}

static bool read_reference(Inspector *inspector, ValuePlace *place, int depth);

/* index = (number | reference) "]" */
static bool read_index(Inspector *inspector, uint64_t *index, int depth)
{
    ValuePlace inner;
    if (skip_token(inspector, "") && isdigit((unsigned char)*inspector->cursor))
        *index = strtoull(read_name(inspector).text, NULL, 0);
    else if (!read_reference(inspector, &inner, depth + 1))
        return false;
    else if (inner.type->kind != DATA_SCALAR || value_is_float(inner.type->value))
        return refuse(inspector);
    else if (!lane_read_scalar(&inspector->lane, inner, index))
        return has_no_value(inspector);
    return skip_token(inspector, "]") || refuse(inspector);
}

/* reference = "*" reference | name {"[" index | "." name | "->" name} */
static bool read_reference(Inspector *inspector, ValuePlace *place, int depth)
{
    if (depth > MOST_NESTING)
        return refuse(inspector);
    if (skip_token(inspector, "*"))
        return read_reference(inspector, place, depth + 1) && take_element(inspector, place, 0);
    ShortString name = read_name(inspector);
    bool is_good = *name.text ? find_name(inspector, name.text, place) : refuse(inspector);
    for (uint64_t index; is_good;) {
        if (skip_token(inspector, "["))
            is_good = read_index(inspector, &index, depth) && take_element(inspector, place, index);
        else if (skip_token(inspector, "."))
            is_good = take_member(inspector, place);
        else if (skip_token(inspector, "->"))
            is_good = take_element(inspector, place, 0) && take_member(inspector, place);
        else
            break;
    }
    return is_good;
}

static bool write_builtin(const Inspector *inspector, const char *expression, Text *out)
{
    const Launch *launch = inspector->lane.at->launch;
    const WarpRecord *warp = inspector->lane.at->record;
    const struct {
        const char *name;
        Dim3 value;
    } builtins[] = {
        {"threadIdx",
         dim3_position(launch->block, (uint64_t)warp->index * inspector->lane.at->spec->warp_size +
                                          inspector->lane.index)},
        {"blockIdx", dim3_position(launch->grid, warp->block)},
        {"blockDim", launch->block},
        {"gridDim", launch->grid},
    };
    for (int i = 0; i < COUNT_OF(builtins); i++) {
        const uint32_t parts[] = {builtins[i].value.x, builtins[i].value.y, builtins[i].value.z};
        if (string_equal(expression, builtins[i].name))
            text_format(out, "{%u, %u, %u}", parts[0], parts[1], parts[2]);
        for (int axis = 0; axis < COUNT_OF(parts); axis++)
            if (string_equal(expression, short_format("%s.%c", builtins[i].name, 'x' + axis).text))
                text_format(out, "%u", parts[axis]);
    }
    return out->length > 0;
}

static bool has_arrived(const Inspector *inspector, ValuePlace place)
{
    const ViewContext *at = inspector->lane.at;
    const IssueRecord *awaited = awaited_issue(at, place.variable, inspector->lane.index);
    if (!awaited)
        return true;
    Cycle cycles = awaited->done - at->now;
    say(inspector->problem,
        awaited->access == NONE
            ? tr(at->phrases, "`%s` is still on its way from another lane.")
            : tr_count(at->phrases, cycles,
                       "`%s` is still on its way from memory, and arrives in %s cycle.",
                       "`%s` is still on its way from memory, and arrives in %s cycles."),
        place.variable->name, format_count(cycles).text);
    return false;
}

bool scene_inspect(const Scene *scene, const char *expression, Text *out)
{
    const ViewContext *at = context_of(scene);
    Inspector inspector = {.lane = lane_reader(at, at->lane), .cursor = expression, .problem = out};
    if (inspector.lane.pc == NONE || !at->launch)
        return !say(out, tr(at->phrases, "Lane %d is not running in this cycle."), at->lane);
    Text value = {0};
    ValuePlace place;
    bool is_known = write_builtin(&inspector, expression, &value) ||
                    (read_reference(&inspector, &place, 0) &&
                     ((skip_token(&inspector, "") && !*inspector.cursor) || refuse(&inspector)) &&
                     has_arrived(&inspector, place) &&
                     (lane_write_value(&inspector.lane, place, SHORT_STRING_BYTES, &value) ||
                      has_no_value(&inspector)));
    if (is_known)
        text_append(out, text_string(&value));
    text_free(&value);
    return is_known;
}
