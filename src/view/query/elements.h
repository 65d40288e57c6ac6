/* From an address back to the source's name for it, as a debugger does with debug information. */
#pragma once

#include "base/short_string.h"
#include "memory/texture.h"
#include "view/query/context.h"

/* What a lane's address is in the source's terms: "tile[1][4]", "points[3].x". */
ShortString element_text(const ViewContext *at, const AccessRecord *access, int lane);
/* The first value that a lane reads or writes, in at most `width` columns if that can be done. */
ShortString lane_value_text(const ViewContext *at, const AccessRecord *access, int lane, int width);
/* The texture that the followed launch passes for one of its parameters, or NULL. */
const Texture *parameter_texture(const ViewContext *at, const Parameter *parameter);
/* The scalar or pointer at byte `offset` of a value, or NULL for padding. Appends the way to it,
 * such as "[2].x", to `path` unless that is NULL. It stops at a part of `least_bytes` or fewer. */
const DataType *type_part(const DataType *type, uint64_t offset, uint64_t least_bytes, Text *path);
