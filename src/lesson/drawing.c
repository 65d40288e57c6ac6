/* A lesson's own picture. One that follows the run is drawn in advance, at moments spread over the
 * run and at each pause, so that playing it needs no Lua. */
#include "lesson/drawing.h"

#include "lesson/results.h"

/* Smooth enough for the eye; a shorter run gets a picture for every cycle. */
enum { MOST_SPREAD_MOMENTS = 128 };

/* Where draw_moments() goes on after a yield. */
enum { AT_SEEKING, AT_DRAWN };

static void push_moment(lua_State *lua, const Racer *racer, Cycle cycle)
{
    lua_newtable(lua);
    if (!racer->history)
        return;
    table_set_number(lua, "cycle", (double)(cycle - racer->first_cycle));
    set_buffers(lua, history_system(racer->history));
}

static Canvas read_canvas(lua_State *lua, Arena *arena)
{
    Canvas canvas = {.width = (int)table_integer(lua, "width", 1),
                     .height = (int)table_integer(lua, "most_rows", 1)};
    canvas.cells = arena_array(arena, Cell, canvas.width * canvas.height);
    pane_fill(canvas_pane(&canvas), ROLE_TEXT, " ");
    table_each (lua, "strokes", i)
        pane_text(canvas_pane(&canvas), (int)table_integer(lua, "row", 0),
                  (int)table_integer(lua, "column", 0), (Style)table_integer(lua, "role", 0),
                  table_string(lua, "text", &staging_of(lua)->passing_arena));
    canvas.height = (int)table_integer(lua, "height", 1);
    return canvas;
}

static Cycle next_moment(const Stage *stage, Cycle cycle, Cycle last)
{
    Cycle next = cycle + 1 + (last - stage->racers[0].first_cycle) / MOST_SPREAD_MOMENTS;
    for (int i = 0; i < MINIMUM(stage->pauses.count, MOST_SPREAD_MOMENTS); i++)
        if (stage->pauses.items[i].cycle > cycle)
            return MINIMUM(next, stage->pauses.items[i].cycle);
    return next;
}

/* Pops what `draw` has returned, and picks the next moment. Returns false if there is none. */
static bool keep_picture(lua_State *lua, Stage *stage, OpenDrawing *open)
{
    Drawing drawing = {.cycle = open->cycle, .canvas = read_canvas(lua, &stage->arena)};
    if (!open->last.canvas.cells) {
        open->last = drawing;
        /* A picture that never looked at the moment is the same at all of them. */
        if (table_boolean(lua, "moves"))
            open->cycle = stage->racers[0].first_cycle;
    } else {
        arena_push(&stage->arena, &stage->drawings, drawing);
        open->cycle = next_moment(stage, open->cycle, open->last.cycle);
    }
    lua_pop(lua, 1);
    return open->cycle < open->last.cycle;
}

/* All get the height of the tallest, so that the layout holds still. */
static void close_drawings(Stage *stage, Drawing last)
{
    arena_push(&stage->arena, &stage->drawings, last);
    int height = 0;
    array_each (drawing, &stage->drawings)
        height = MAXIMUM(height, drawing->canvas.height);
    array_each (drawing, &stage->drawings)
        drawing->canvas.height = height;
    stage->drawing = &array_last(&stage->drawings)->canvas;
}

static int draw_moments(lua_State *lua, int status, lua_KContext place)
{
    (void)status;
    Stage *stage = staging_of(lua)->stage;
    OpenDrawing *open = &staging_of(lua)->drawing;
    const Racer *racer = &stage->racers[0];
    for (; place == AT_SEEKING || keep_picture(lua, stage, open); place = AT_DRAWN) {
        while (racer->history && !history_seek(racer->history, open->cycle, BURST_EFFORT))
            if (staging_end_burst(lua))
                return lua_yieldk(lua, 0, AT_SEEKING, draw_moments);
        lua_getfield(lua, -1, "draw");
        push_moment(lua, racer, open->cycle);
        lua_callk(lua, 1, 1, AT_DRAWN, draw_moments);
    }
    close_drawings(stage, open->last);
    return 0;
}

int read_drawings(lua_State *lua)
{
    if (!table_boolean(lua, "draw"))
        return 0;
    Staging *staging = staging_of(lua);
    const History *history = staging->stage->racers[0].history;
    staging->drawing.cycle = history ? history_outcome(history)->last_cycle : 0;
    return draw_moments(lua, LUA_OK, AT_SEEKING);
}

const Canvas *stage_drawing_at(const Stage *stage, Cycle cycle)
{
    assert(stage->drawing);
    const Drawing *drawing = array_last(&stage->drawings);
    while (drawing > stage->drawings.items && drawing->cycle > cycle)
        drawing--;
    return &drawing->canvas;
}
