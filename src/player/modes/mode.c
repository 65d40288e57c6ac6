/* What can be asked of any mode. */
#include "player/modes/mode.h"

int mode_places(Mode mode, const Shell *shell)
{
    return mode.ops->places | (shell->options.presenting ? IN_TALK : 0);
}

bool mode_has_own_work(Mode mode)
{
    return mode.ops->is_busy && mode.ops->is_busy(mode.state);
}

bool mode_is_busy(Mode mode)
{
    return mode_has_own_work(mode) || (mode.viewer && timeline_is_busy(&mode.viewer->timeline));
}

Pane body_of_screen(const Shell *shell)
{
    return (Pane){.width = MAXIMUM(shell->width, LEAST_WIDTH),
                  .height = MAXIMUM(shell->height, LEAST_HEIGHT) - 1};
}
