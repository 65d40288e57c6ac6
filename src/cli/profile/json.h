/* The profile for other programs. */
#pragma once

#include "analysis/profile.h"
#include "base/json.h"

/* `output` is what the program printed. */
void profile_write_json(const Profile *profile, const Text *output, Text *out);
/* In the Trace Event Format, which Perfetto and chrome://tracing open. */
void profile_write_timeline(const Profile *profile, Text *out);

/* The keys that both of them have. */
void profile_write_place(Json *json, const Source *source, int line);
void profile_write_resources(Json *json, const Profile *profile, const Run *run);
