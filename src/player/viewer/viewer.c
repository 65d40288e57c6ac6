/* Joins the timeline and the panes. */
#include "player/viewer/viewer.h"

Viewer viewer_new(Shell *shell, Pace pace)
{
    return (Viewer){.shell = shell, .pace = pace, .panes = {.focus = NONE}};
}

void viewer_free(Viewer *viewer)
{
    timeline_free(&viewer->timeline);
    text_free(&viewer->expression);
}

void viewer_clear(Viewer *viewer)
{
    timeline_clear(&viewer->timeline);
    panes_clear(&viewer->panes);
}

void viewer_show(Viewer *viewer, const View *view)
{
    assert(viewer->timeline.track_count > 0);
    viewer->timeline.is_seeking = true; /* It may need a warp's last values. */
    panes_show(&viewer->panes, view);
}

bool viewer_counts_seconds(const Viewer *viewer)
{
    const Track *tracks = viewer->timeline.tracks;
    return panes_step_by_event(&viewer->panes) ||
           (viewer->timeline.track_count > 1 && tracks[0].own_mhz != tracks[1].own_mhz);
}

Scene viewer_scene(const Viewer *viewer, int track)
{
    Scene scene = timeline_scene(&viewer->timeline, track);
    scene.phrases = viewer->shell->phrases;
    scene.axis.counts_seconds = viewer_counts_seconds(viewer);
    scene.source.show_instructions = viewer->show_instructions;
    scene.audience.is_projected = viewer->shell->options.presenting;
    return scene;
}
