/* The host, the PCIe link and the GPU, with the bytes where they are in this cycle. */
#pragma once

#include "view/query/traffic.h"
#include "view/widgets/marks.h"

#define MARK_PACKET ((Mark){GLYPH_DATA, ROLE_ACTIVE})

/* Its forms, from the plainest. */
typedef enum {
    DIAGRAM_WIRES,     /* A row for each direction. */
    DIAGRAM_CAPTIONED, /* And one that names the parts. */
    DIAGRAM_BOXES,     /* The host and the GPU are boxes. Each later form has taller buffers. */
    DIAGRAM_LARGE = DIAGRAM_BOXES + 2,
    DIAGRAM_LARGEST = DIAGRAM_BOXES + 4,
} DiagramForm;

/* 0 where nothing crosses the link. */
int link_diagram_rows(const LinkTraffic *traffic, DiagramForm form);
/* Directions that the pane has no rows for are left out. */
void draw_link_diagram(const ViewContext *at, Pane pane, const LinkTraffic *traffic,
                       DiagramForm form);
