/* Asks the operating system to back memory with huge pages. */
#pragma once

#include <stddef.h>

/* Only advice: it does nothing where the system has none. `bytes` is aligned to a huge page. */
void advise_huge_pages(void *bytes, size_t size);
