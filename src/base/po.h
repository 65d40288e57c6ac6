/* gettext's PO format, in which translators write a catalogue. */
#pragma once

#include "base/diagnostics.h"

/* Adds the entries of `source` to `phrases`. False after an error. */
bool po_read(Phrases *phrases, const Source *source, Diagnostics *diagnostics);
/* Appends an entry with an empty translation. */
void po_append_entry(const char *english, Text *out);
