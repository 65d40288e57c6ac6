/* Linux calls them transparent huge pages. macOS has no such advice. */
#include "platform/huge_pages.h"

#include <sys/mman.h>

void advise_huge_pages(void *bytes, size_t size)
{
#ifdef MADV_HUGEPAGE
    madvise(bytes, size, MADV_HUGEPAGE);
#else
    (void)bytes, (void)size;
#endif
}
