/* The terms, in the order of the English alphabet. */
#include "player/shell/glossary.h"

#include <string.h>
#include <strings.h>

/* clang-format off */
static const GlossaryTerm terms[] = {
    {PHRASE("atomic"), NULL,
     PHRASE("A read, change and write of one address that no other thread can come between.")},
    {PHRASE("bandwidth"), NULL,
     PHRASE("How many bytes a memory or a link can move in a second.")},
    {PHRASE("bank"), NULL,
     PHRASE("One of the 32 parts of shared memory. Each hands out one 4-byte word a pass.")},
    {PHRASE("bank conflict"), NULL,
     PHRASE("Lanes want different words of one bank, so the access takes several passes.")},
    {PHRASE("barrier"), NULL,
     PHRASE("`__syncthreads()`: no thread of the block goes on until all have arrived.")},
    {PHRASE("block"), "workgroup",
     PHRASE("Threads that run on one SM, share its shared memory and can wait for each other.")},
    {PHRASE("broadcast"), NULL,
     PHRASE("Lanes that read the same word all get it in one pass.")},
    {PHRASE("cache line"), NULL,
     PHRASE("Four neighbouring sectors, 128 bytes, which a cache keeps under one tag.")},
    {PHRASE("coalescing"), NULL,
     PHRASE("Merging a warp's addresses into as few sectors as cover them.")},
    {PHRASE("constant memory"), NULL,
     PHRASE("Read-only memory with a cache of its own, which serves one address a pass.")},
    {PHRASE("cycle"), NULL,
     PHRASE("One tick of the GPU's clock: about half a nanosecond on an H100.")},
    {PHRASE("data race"), NULL,
     PHRASE("Two threads use one address, at least one writes, and nothing puts them in order.")},
    {PHRASE("device"), NULL,
     PHRASE("The GPU and its memory, as opposed to the host.")},
    {PHRASE("divergence"), NULL,
     PHRASE("The lanes of one warp take different sides of a branch, so the sides run in turn.")},
    {PHRASE("global memory"), NULL,
     PHRASE("The GPU's DRAM, reached through L1 and L2: large, slow, and open to every thread.")},
    {PHRASE("grid"), "NDRange",
     PHRASE("All the blocks of one launch.")},
    {PHRASE("host"), NULL,
     PHRASE("The CPU and its memory. It copies data and launches kernels.")},
    {PHRASE("kernel"), NULL,
     PHRASE("A `__global__` function. Every thread of a launch runs it once.")},
    {PHRASE("lane"), NULL,
     PHRASE("A thread's place in its warp, from 0 to 31.")},
    {PHRASE("latency"), NULL,
     PHRASE("The time from asking for one thing to having it.")},
    {PHRASE("local memory"), "scratch",
     PHRASE("A thread's own data that is not in registers. Despite its name, it lives in DRAM.")},
    {PHRASE("mask"), "EXEC mask",
     PHRASE("One bit for each lane, telling which take part in an instruction.")},
    {PHRASE("NVLink"), "Infinity Fabric",
     PHRASE("A direct link between GPUs, several times as fast as PCIe.")},
    {PHRASE("occupancy"), NULL,
     PHRASE("The warps on an SM, as a share of the most that it can hold.")},
    {PHRASE("pass"), NULL,
     PHRASE("One round of service by shared memory. NVIDIA's profiler calls it a wavefront.")},
    {PHRASE("PCIe"), NULL,
     PHRASE("The link between host and GPU. It is far slower than the GPU's own memory.")},
    {PHRASE("pinned memory"), NULL,
     PHRASE("Host memory that cannot be paged out, so the GPU copies it without a staging buffer.")},
    {PHRASE("register"), "VGPR",
     PHRASE("A thread's fastest storage. All threads on an SM share one large file of them.")},
    {PHRASE("roofline"), NULL,
     PHRASE("A plot that tells whether arithmetic or memory bandwidth limits a kernel.")},
    {PHRASE("scheduler"), NULL,
     PHRASE("The part of an SM that picks one ready warp each cycle and issues its instruction.")},
    {PHRASE("sector"), NULL,
     PHRASE("32 aligned bytes: the least that global memory moves.")},
    {PHRASE("shared memory"), "LDS",
     PHRASE("Small, fast memory in an SM that the threads of a block manage themselves.")},
    {PHRASE("SIMT"), NULL,
     PHRASE("Single instruction, multiple threads: one instruction drives all lanes of a warp.")},
    {PHRASE("SM"), "compute unit",
     PHRASE("Streaming multiprocessor: one core of a GPU, with schedulers, registers and L1.")},
    {PHRASE("spill"), NULL,
     PHRASE("A value that is kept in local memory because the registers ran out.")},
    {PHRASE("stall"), NULL,
     PHRASE("A warp cannot issue, since it waits for a value, a unit or a barrier.")},
    {PHRASE("stream"), NULL,
     PHRASE("A queue of copies and launches that run in order. Different streams may overlap.")},
    {PHRASE("texture"), "image",
     PHRASE("Read-only data behind a cache for 2D neighbours, with filtering and edge rules.")},
    {PHRASE("thread"), "work-item",
     PHRASE("One run of a kernel, with its own index and registers.")},
    {PHRASE("throughput"), NULL,
     PHRASE("How much gets done in a given time, however long each piece takes.")},
    {PHRASE("unified memory"), "managed memory",
     PHRASE("One pointer for host and GPU. Its pages move to whichever side touches them.")},
    {PHRASE("warp"), "wavefront",
     PHRASE("32 threads that issue each instruction together. AMD's have 32 or 64.")},
};
/* clang-format on */

static bool holds(const char *text, const char *part)
{
    for (; text && *text; text++)
        if (strncasecmp(text, part, strlen(part)) == 0)
            return true;
    return false;
}

const GlossaryTerm *glossary_find(const Phrases *phrases, const char *typed, int index)
{
    for (const GlossaryTerm *term = terms; term < terms + COUNT_OF(terms); term++) {
        bool matches = holds(term->word, typed) || holds(term->amd_word, typed) ||
                       holds(tr(phrases, term->word), typed);
        if (matches && index-- == 0)
            return term;
    }
    return NULL;
}
