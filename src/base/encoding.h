/* Text as editors save it, turned into the one form that everything else reads. */
#pragma once

#include "base/text.h"

/* Appends `saved` to `out` as UTF-8 with '\n' line ends and no byte order mark. It may be UTF-8,
 * UTF-16, Latin-1 or GBK. False if it is not text at all. */
bool decode_text(const Text *saved, Text *out);
