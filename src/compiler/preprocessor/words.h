/* Short lists of words, written as one string with spaces between them. */
#pragma once

#include <stdbool.h>

/* A star ends a word that is only a beginning: "cuda*" includes "cudaFree". */
bool words_include(const char *words, const char *text);
