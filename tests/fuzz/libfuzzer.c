/* Hands libFuzzer's inputs to the target that $FUZZ_TARGET names, and helps to make them. */
#include "fuzz/mutate.h"
#include "fuzz/targets.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *out, size_t most, unsigned seed);

/* One input in so many gets libFuzzer's own edits of bytes. */
enum { BYTE_EDIT_SHARE = 4 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const char *name = getenv("FUZZ_TARGET"), *folder = getenv("FUZZ_FOLDER");
    if (!name || !folder)
        abort();
    FuzzTarget *target = string_equal(name, "preprocessor") ? fuzz_preprocessor
                         : string_equal(name, "lesson")     ? fuzz_lesson
                         : string_equal(name, "progress")   ? fuzz_progress
                                                            : fuzz_compiler;
    target(folder, bytes, size);
    return 0;
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *out, size_t most, unsigned seed)
{
    Text text = {0}, donor = {0};
    text_append_bytes(&text, (const char *)first, first_size);
    text_append_bytes(&donor, (const char *)second, second_size);
    mutate_source(&text, &donor, (unsigned short[3]){1, seed >> 16, seed});
    size_t size = MINIMUM(text.length, most);
    memcpy(out, text_string(&text), size);
    text_free(&text);
    text_free(&donor);
    return size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed)
{
    if (seed % BYTE_EDIT_SHARE == 0)
        return LLVMFuzzerMutate(bytes, size, most);
    return LLVMFuzzerCustomCrossOver(bytes, size, bytes, size, bytes, most, seed);
}
