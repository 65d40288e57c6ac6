/* A step is staged within one call, since its Lua cannot be put aside half way. When that takes
 * long, as a student's endless loop does, the player shows progress and takes keys from in there.
 */
#include "player/state.h"

void player_set_waiter(Player *player, Waiter waiter)
{
    player->waiter = waiter;
}

static bool report(void *context, int64_t instructions)
{
    Player *player = context;
    Pane screen = canvas_pane(player->canvas);
    Pane row = pane_part(screen, screen.height - 1, 0, screen.width, 1);
    pane_fill(row, ROLE_TEXT, " ");
    pane_format(row, 0, 1, ROLE_WARNING,
                tr(player->phrases, "Running: %.1f million instructions so far. Esc cancels."),
                (double)instructions / 1e6);
    if (player->options.ascii)
        canvas_to_ascii(player->canvas);
    player->waiter.show(player->waiter.context, player->canvas);

    Input input;
    while (player->waiter.read(player->waiter.context, &input)) {
        if (input.key == INPUT_ESCAPE) {
            player->typed_ahead.count = 0;
            return false;
        }
        input_while_busy(player, input);
    }
    return !player->has_quit;
}

Stage *stage_with_progress(Player *player, Lesson *lesson, int step, StageOptions options,
                           Diagnostics *diagnostics)
{
    StageJob *job = stage_job_begin(lesson, step, &options, diagnostics);
    for (int slices = 1; !stage_job_work(job); slices++)
        if (slices >= 8 && player->waiter.show && !report(player, stage_job_instructions(job)))
            break;
    return stage_job_end(job);
}
