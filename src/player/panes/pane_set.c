/* Adding, finding and ranking the pictures. */
#include "player/panes/pane_set.h"

void panes_unfocus(PaneSet *panes)
{
    panes->focus = NONE;
    panes->is_zoomed = false;
}

void panes_clear(PaneSet *panes)
{
    panes->count = 0;
    panes_unfocus(panes);
}

int panes_find(const PaneSet *panes, const View *view)
{
    assert(view);
    for (int i = 0; i < panes->count; i++)
        if (panes->items[i].view == view)
            return i;
    return NONE;
}

/* No screen could show more than fit the set, so the rest are simply left out. */
static void add(PaneSet *panes, PaneContent content)
{
    if (panes->count < MAX_TILES)
        panes->items[panes->count++] = content;
}

void panes_add_view(PaneSet *panes, const View *view, PaneRank rank)
{
    if (panes_find(panes, view) == NONE)
        add(panes, (PaneContent){.ops = &view_pane, .view = view, .rank = rank});
}

void panes_add_from_stage(PaneSet *panes, const PaneOps *ops, const Stage *stage, PaneRank rank)
{
    if (ops->is_in(stage))
        add(panes, (PaneContent){.ops = ops, .rank = rank});
}

void panes_show(PaneSet *panes, const View *view)
{
    panes_add_view(panes, view, RANK_MAIN);
    array_each (content, panes)
        content->rank = content->view == view ? RANK_MAIN : MAXIMUM(content->rank, RANK_WANTED);
    panes->has_chosen_main = true;
    panes_unfocus(panes);
}

void panes_remove(PaneSet *panes, int index)
{
    assert(index >= 0 && index < panes->count);
    array_remove(panes, index);
    panes_unfocus(panes);
}

/* Goals get their room first too, but they are words and no picture of the run. */
const PaneContent *panes_main(const PaneSet *panes)
{
    if (panes->is_zoomed) {
        assert(panes->focus >= 0 && panes->focus < panes->count);
        return &panes->items[panes->focus];
    }
    array_each (content, panes)
        if (content->rank == RANK_MAIN && content->ops != &goals_pane)
            return content;
    return panes->count > 0 ? panes->items : NULL;
}

bool panes_step_by_event(const PaneSet *panes)
{
    const PaneContent *content = panes_main(panes);
    return content && content->view && content->view->steps_by_event;
}
