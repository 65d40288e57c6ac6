/* An SM stands for a core, a warp for the threads that share one vector instruction, and a block
 * for the chunk of a parallel loop that one core takes. The wording changes as a language does, so
 * no picture has to ask which machine it draws. */
#include "view/query/cpu_words.h"

/* Each takes the arguments of the phrase that it replaces. */
static const Rewording rewordings[] = {
    {"SM %d", PHRASE("core %d")},
    {"SM %d-%d", PHRASE("core %d-%d")},
    {"%d SM", PHRASE("%d core")},
    {"%d SMs", PHRASE("%d cores")},
    {"%d of %d SMs busy", PHRASE("%d of %d cores busy")},
    {"how full the SM is", PHRASE("how full the core is")},
    {"marked for SM %d only", PHRASE("marked for core %d only")},
    {"SM %d, scheduler %d", PHRASE("Core %d, scheduler %d")},
    {"Warps of SM %d", PHRASE("Threads of core %d")},
    {"The busiest SM worked for %s of its %s cycles.",
     PHRASE("The busiest core worked for %s of its %s cycles.")},
    {"warp %d", PHRASE("vector %d")},
    {"warp %d of block %s", PHRASE("vector %d of chunk %s")},
    {"block %s warp %d", PHRASE("chunk %s vector %d")},
    {"warps", PHRASE("vectors")},
    {"%d warp", PHRASE("%d vector")},
    {"%d warps", PHRASE("%d vectors")},
    {"one warp", PHRASE("one vector")},
    {"followed warp", PHRASE("followed threads")},
    {"%d warp on SM %d", PHRASE("%d vector of threads on core %d")},
    {"%d warps on SM %d", PHRASE("%d vectors of threads on core %d")},
    {"The last warps of SM %d", PHRASE("The last threads of core %d")},
    {"slot %d: %d warps", PHRASE("slot %d: %d times")},
    {"%d / %d = warp %d", PHRASE("%d / %d = vector %d")},
    {"warp %d, lane %d", PHRASE("vector %d, lane %d")},
    {"odd warp", PHRASE("odd vector")},
    {"even warp", PHRASE("even vector")},
    {"Atomics of SM %d", PHRASE("Atomics of core %d")},
    {"%d turn per warp", PHRASE("%d turn per vector")},
    {"up to %d turns per warp", PHRASE("up to %d turns per vector")},
    {"This block wrote nothing to the array.", PHRASE("This chunk wrote nothing to the array.")},
    {"The warp reads shared memory, which has no sectors.",
     PHRASE("The vector reads shared memory, which has no sectors.")},
    {"Line %d splits the warp.", PHRASE("Line %d splits the vector.")},
    {"Variables exist only while their warp runs.",
     PHRASE("Variables exist only while their thread runs.")},
    {"The optimiser took the branch out of line %d, so the warp does not split.",
     PHRASE("The optimiser took the branch out of line %d, so the vector does not split.")},
    {"A branch has split the warp, which now runs with %s.",
     PHRASE("A branch has split the vector, which now runs with %s.")},
    {"The warp needs %d sector: %s bytes move, and %s are wanted.",
     PHRASE("The vector needs %d cache line: %s bytes move, and %s are wanted.")},
    {"The warp needs %d sectors: %s bytes move, and %s are wanted.",
     PHRASE("The vector needs %d cache lines: %s bytes move, and %s are wanted.")},
    {"Sectors written so far: %d of %d. A store does not hold up its warp.",
     PHRASE("Cache lines written so far: %d of %d. A store does not hold up its core.")},
    {"%s is ready, but its scheduler is busy with another warp.",
     PHRASE("%s is ready, but its core is busy with other threads.")},
    {"All %d warps are stalled, so nothing issues in this cycle.",
     PHRASE("All %d vectors are stalled, so nothing issues in this cycle.")},
    {"%d warps issue in this cycle.", PHRASE("%d vectors issue in this cycle.")},
    {"blocks", PHRASE("chunks")},
    {"%s block", PHRASE("%s chunk of threads")},
    {"%s blocks", PHRASE("%s chunks of threads")},
    {"%s of block %s", PHRASE("%s of chunk %s")},
    {"Block %s: %s threads", PHRASE("Chunk %s: %s threads")},
    {"block waits", PHRASE("chunk waits")},
    {"%s #%d, block %s", PHRASE("%s #%d, chunk %s")},
    {"marked for some blocks only", PHRASE("marked for some threads only")},
    {"The block will be cut into warps of %d threads.",
     PHRASE("The chunk will be cut into vectors of %d threads.")},
    {"%s waits at the barrier for the rest of its block.",
     PHRASE("%s waits at the barrier for the rest of its chunk.")},
    {"The rest of the block has yet to arrive.",
     PHRASE("The rest of the chunk has yet to arrive.")},
    {"Block %s starts on SM %d.", PHRASE("Chunk %s starts on core %d.")},
    {"Block %s ends, and frees its place on SM %d.", PHRASE("Chunk %s ends, and frees core %d.")},
    {"No block is left to start, so %d of the %d SMs stand idle.",
     PHRASE("No chunk is left to start, so %d of the %d cores stand idle.")},
    {"Blocks running: %s. Waiting for a place: %s.",
     PHRASE("Chunks running: %s. Waiting for a core: %s.")},
    {"Blocks running: %s. About to start: %s. Waiting for a place: %s.",
     PHRASE("Chunks running: %s. About to start: %s. Waiting for a core: %s.")},
    {"`%s` is launched. Its blocks are on their way to the SMs.",
     PHRASE("`%s` is launched. Its threads are being shared out among the cores.")},
    {"The GPU is idle while the host works.", PHRASE("The cores are idle until the next launch.")},
    {"The GPU is still busy with other work.", PHRASE("The cores are still busy with other work.")},
    {"The command is on its way from the host to the GPU.", PHRASE("The cores are being woken.")},
    {"the GPU", PHRASE("the CPU")},
    {"No arrays are on the GPU now.", PHRASE("No arrays are in memory now.")},
};

/* No GPU runs out of order. */
bool is_cpu(const GpuSpec *spec)
{
    return spec->reorder_window > 0;
}

Phrases cpu_words(const Phrases *language)
{
    return (Phrases){
        .rewordings = rewordings, .rewording_count = COUNT_OF(rewordings), .language = language};
}
