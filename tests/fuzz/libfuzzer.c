/* Hands libFuzzer's inputs to the target that $FUZZ_TARGET names. */
#include "base/text.h"
#include "fuzz/targets.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const char *name = getenv("FUZZ_TARGET"), *folder = getenv("FUZZ_FOLDER");
    if (!name || !folder)
        abort();
    FuzzTarget *target = string_equal(name, "compiler") ? fuzz_compiler
                         : string_equal(name, "lesson") ? fuzz_lesson
                                                        : fuzz_progress;
    target(folder, bytes, size);
    return 0;
}
