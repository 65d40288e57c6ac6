/* Record and replay of what the program reads. The journal only ever grows, outside the heap. The
 * heap holds how much of it has been reached, so a replay reads what the first run read. */
#include "system/libc/outside.h"

#include "system/libc/libc.h"

/* The journal may take a quarter of the heap's limit again. */
enum { JOURNAL_SHARE = 4 };
/* A run that will probably never go back keeps less. */
enum { SPARE_JOURNAL_BYTES = 32 << 20 };

const Text *service_journal(ServiceCall *call, void (*touch)(void *context, Text *answer),
                            void *context)
{
    Libc *libc = call->libc;
    if (libc->outside->may_forget && libc->journal_length == libc->outside->journal.count &&
        libc->journal_bytes > SPARE_JOURNAL_BYTES)
        libc->outside->may_rewind = false;
    if (!libc->outside->may_rewind) {
        array_each (answer, &libc->outside->journal)
            text_free(answer);
        libc->journal_bytes = libc->journal_length = libc->outside->journal.count = 0;
    }
    assert(libc->journal_length <= libc->outside->journal.count);
    if (libc->journal_length == libc->outside->journal.count) {
        array_push(&libc->outside->journal, (Text){0});
        touch(context, array_last(&libc->outside->journal));
    }
    const Text *answer = &libc->outside->journal.items[libc->journal_length++];
    libc->journal_bytes += sizeof *answer + answer->length;
    if (libc->outside->may_rewind && !libc->outside->may_forget &&
        libc->journal_bytes > heap_limit(libc->heap) / JOURNAL_SHARE)
        service_fault(call, FAULT_LIMIT,
                      "the program has read more than %zu MiB, the most that can be kept for "
                      "going back; `warpstep run` has no such limit",
                      heap_limit(libc->heap) / JOURNAL_SHARE >> 20);
    return answer;
}
