/* Translations are gettext PO files, keyed by the English text: assets/translations/zh.po for the
 * interface, and NAME.zh.po beside the lesson NAME.lua. */
#pragma once

#include "base/diagnostics.h"
#include "base/phrases.h"

/* `chosen` is --lang's value, or NULL to go by the locale. Returns the language's two letters, or
 * NULL for English. A chosen language that we lack is an error; the locale's falls back. */
const char *language_choose(const char *chosen, Diagnostics *diagnostics);

/* The languages beside English run out with NULL. */
const char *language_at(int index);
bool translation_exists(const char *lua_path, const char *language);

/* These give NULL for English, and after an error. A missing file is an empty translation. */
Phrases *phrases_of_interface(const char *language, Diagnostics *diagnostics);
Phrases *phrases_beside(const char *lua_path, const char *language, Diagnostics *diagnostics);
