/* The bookkeeping that simulating and drawing have in common. */
#include "lesson/staging.h"

/* The Lua instructions that take about as long as one burst. */
enum { BURST_WORK = 100 * 1000 };

Staging *staging_of(lua_State *lua)
{
    return sandbox_of(lua)->context;
}

void staging_drop_passing_run(Staging *staging)
{
    if (staging->passing_history)
        history_free(staging->passing_history);
    staging->passing_history = NULL;
    arena_free(&staging->passing_arena);
}

bool staging_end_burst(lua_State *lua)
{
    /* No clock may decide a student's marks. */
    if (staging_of(lua)->options.edited_code)
        budget_excuse_stretch(sandbox_of(lua)->budget);
    sandbox_spend(lua, 0);
    return sandbox_slice_is_over(lua, BURST_WORK);
}
