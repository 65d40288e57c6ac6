/* What the program prints. The heap holds only how many bytes it has printed, and the outside
 * knows how many were really written, so a replay writes nothing twice. */
#include "system/libc/outside.h"

#include "system/libc/libc.h"

/* Like cudaLimitPrintfFifoSize, though a full buffer here is written out, not overwritten. */
enum { MAX_HELD_OUTPUT_BYTES = 8 << 20 };

static size_t output_limit(const Libc *libc)
{
    int mib = libc->hardware->options->max_output_mib;
    return (size_t)(mib ? mib : MAX_KEPT_OUTPUT_MIB) << 20;
}

static void write_output(Libc *libc, OutputStream stream, const char *bytes, size_t length)
{
    const SystemOptions *options = libc->hardware->options;
    bool is_kept = !options->write || options->max_output_mib;
    if (is_kept && libc->output_length + length > output_limit(libc)) {
        hardware_stop(libc->hardware, FAULT_LIMIT, (Span){0},
                      "the program has printed more than %zu MiB", output_limit(libc) >> 20);
        return;
    }
    libc->output_length += length;
    /* A replay makes the same writes, so each is wholly old or wholly new. */
    if (libc->output_length <= libc->outside->output_written)
        return;
    libc->outside->output_written = libc->output_length;
    if (libc->outside->before_output)
        libc->outside->before_output();
    libc->outside->before_output = NULL;
    if (options->write)
        options->write(options->write_context, stream, bytes, length);
    else
        text_append_bytes(&libc->outside->output, bytes, length);
}

void output_release_held(Libc *libc)
{
    if (libc->held_output.count > 0)
        write_output(libc, OUTPUT_STANDARD, libc->held_output.items,
                     (size_t)libc->held_output.count);
    libc->held_output.count = 0;
}

void service_output(ServiceCall *call, OutputStream stream, const char *bytes, size_t length)
{
    Libc *libc = call->libc;
    if (!call->request->warp || stream == OUTPUT_ERROR) {
        write_output(libc, stream, bytes, length);
        return;
    }
    for (size_t i = 0; i < length; i++) {
        if ((size_t)libc->held_output.count == MINIMUM(MAX_HELD_OUTPUT_BYTES, output_limit(libc)))
            output_release_held(libc);
        heap_push(libc->heap, &libc->held_output, bytes[i]);
    }
}
