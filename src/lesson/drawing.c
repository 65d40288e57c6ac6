/* A lesson's own picture. One that follows the run is drawn in advance, at moments spread over the
 * run and at each pause, so that playing it needs no Lua. */
#include "lesson/staging.h"

/* Smooth enough for the eye; a shorter run gets a picture for every cycle. */
enum { MOST_SPREAD_MOMENTS = 128 };

static void push_moment(lua_State *lua, const Racer *racer, Cycle cycle)
{
    lua_newtable(lua);
    if (!racer->history)
        return;
    while (!history_seek(racer->history, cycle, SLICE_EFFORT))
        staging_end_slice(lua);
    table_set_number(lua, "cycle", (double)(cycle - racer->first_cycle));
    set_buffers(lua, history_system(racer->history));
}

/* Returns whether the picture depends on the moment. */
static bool draw_at(lua_State *lua, Stage *stage, Cycle cycle, Canvas *canvas)
{
    lua_getfield(lua, -1, "draw");
    push_moment(lua, &stage->racers[0], cycle);
    lua_call(lua, 1, 1);
    canvas->width = (int)table_integer(lua, "width", 1);
    canvas->height = (int)table_integer(lua, "most_rows", 1);
    canvas->cells = arena_array(&stage->arena, Cell, canvas->width * canvas->height);
    pane_fill(canvas_pane(canvas), ROLE_TEXT, " ");
    table_each (lua, "strokes", i)
        pane_text(canvas_pane(canvas), (int)table_integer(lua, "row", 0),
                  (int)table_integer(lua, "column", 0), (Style)table_integer(lua, "role", 0),
                  table_string(lua, "text", &staging_of(lua)->passing_arena));
    canvas->height = (int)table_integer(lua, "height", 1);
    bool moves = table_boolean(lua, "moves");
    lua_pop(lua, 1);
    return moves;
}

static Cycle next_moment(const Stage *stage, Cycle cycle, Cycle last)
{
    Cycle next = cycle + 1 + (last - stage->racers[0].first_cycle) / MOST_SPREAD_MOMENTS;
    for (int i = 0; i < MINIMUM(stage->pauses.count, MOST_SPREAD_MOMENTS); i++)
        if (stage->pauses.items[i].cycle > cycle)
            return MINIMUM(next, stage->pauses.items[i].cycle);
    return next;
}

void read_drawings(lua_State *lua, Stage *stage)
{
    if (!table_boolean(lua, "draw"))
        return;
    const Racer *racer = &stage->racers[0];
    Drawing end = {racer->history ? history_outcome(racer->history)->last_cycle : 0};
    bool moves = draw_at(lua, stage, end.cycle, &end.canvas);
    for (Cycle cycle = racer->first_cycle; moves && cycle < end.cycle;
         cycle = next_moment(stage, cycle, end.cycle)) {
        Drawing drawing = {cycle};
        draw_at(lua, stage, cycle, &drawing.canvas);
        end.canvas.height = MAXIMUM(end.canvas.height, drawing.canvas.height);
        arena_push(&stage->arena, &stage->drawings, drawing);
    }
    arena_push(&stage->arena, &stage->drawings, end);
    array_each (drawing, &stage->drawings)
        drawing->canvas.height = end.canvas.height;
    stage->drawing = &array_last(&stage->drawings)->canvas;
}

const Canvas *stage_drawing_at(const Stage *stage, Cycle cycle)
{
    const Drawing *drawing = array_last(&stage->drawings);
    while (drawing > stage->drawings.items && drawing->cycle > cycle)
        drawing--;
    return &drawing->canvas;
}
