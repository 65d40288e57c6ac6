/* Advice on how a launch uses its memories.
 *
 * A busy memory also holds up the lines around the access that keeps it busy. So the gain is that
 * access's share of the memory's work which is waste, times the share of time spent on it. */
#include "analysis/rules.h"

#include <math.h>

enum { LONGEST_QUOTE = 40 };

/* The access as the source has it; NULL where that is too long for a sentence, or is in a macro
 * from another file. */
static const char *quote(const Adviser *adviser, const LineCost *access)
{
    int index = access->instruction->site;
    const Site *site = index == NONE ? NULL : &adviser->profile->program->sites.items[index];
    if (!site || site->span.source != access->source || strlen(site->text) > LONGEST_QUOTE)
        return NULL;
    return site->text;
}

/* A sector or two too many come of a row that starts off a boundary, or of a warp that spans two
 * rows. No order of the threads would cure that. */
static void advise_on_sectors(const Adviser *adviser, const LineCost *access)
{
    const Counters *own = &access->counters;
    double sectors = (double)global_sectors(own), ideal = (double)ideal_global_sectors(own);
    double requests = (double)(own->global_load_requests + own->global_store_requests);
    if (sectors <= 1.5 * ideal || sectors - ideal <= requests)
        return;
    double gain = time_share(adviser, memory_stalls(adviser->all)) *
                  share_of(sectors - ideal, (double)global_sectors(adviser->all));
    const char *code = quote(adviser, access);
    if (code)
        advise(adviser, gain, line_span(access), "coalescing",
               own->global_store_requests
                   ? "For `%s` a warp touches %.3g sectors where %.3g would do. Let neighbouring "
                     "threads write neighbouring elements, or reorder them in shared memory."
                   : "For `%s` a warp touches %.3g sectors where %.3g would do. Let neighbouring "
                     "threads read neighbouring elements, or reorder them in shared memory.",
               code, sectors / requests, ideal / requests);
    else
        advise(adviser, gain, line_span(access), "coalescing",
               own->global_store_requests
                   ? "Here a warp touches %.3g sectors where %.3g would do. Let neighbouring "
                     "threads write neighbouring elements, or reorder them in shared memory."
                   : "Here a warp touches %.3g sectors where %.3g would do. Let neighbouring "
                     "threads read neighbouring elements, or reorder them in shared memory.",
               sectors / requests, ideal / requests);
}

/* What saving this many passes of shared or constant memory would gain. */
static double gain_of_passes(const Adviser *adviser, double passes)
{
    const Counters *all = adviser->all;
    return time_share(adviser, shared_stalls(all) + barrier_stalls(all)) *
           share_of(passes, (double)(shared_wavefronts(all) + all->constant_passes));
}

static void advise_on_passes(const Adviser *adviser, const LineCost *line)
{
    const Counters *own = &line->counters;
    int size = adviser->profile->spec->warp_size;
    double requests = (double)shared_requests(own);
    double lanes = share_of((double)own->shared_lanes, requests);
    advise(adviser, gain_of_passes(adviser, (double)own->shared_bank_conflicts), line_span(line),
           "bank-conflicts",
           "Bank conflicts split a request into %.3g passes (wavefronts) where %.3g would do. Let "
           "neighbouring threads use neighbouring words, or pad the array's rows by one element.",
           share_of((double)shared_wavefronts(own), requests),
           share_of((double)ideal_shared_wavefronts(own), requests));
    /* A short branch becomes a guard, and then shows here and not among the divergent ones. */
    if (lanes < size / 2.0)
        advise(adviser, gain_of_passes(adviser, requests * (1 - lanes / size)) / 2, line_span(line),
               "divergence",
               "Only %.3g of %d lanes take part in a request to shared memory. Give the work to "
               "neighbouring threads, so that whole warps work and the others rest.",
               lanes, size);
    advise(adviser,
           gain_of_passes(adviser, (double)(own->constant_passes - own->constant_requests)),
           line_span(line), "constant-memory",
           "A warp reads %.3g addresses of constant memory at once, and they are served one by "
           "one. Keep this table in shared or global memory.",
           share_of((double)own->constant_passes, (double)own->constant_requests));
}

static int64_t l2_lookups(const Counters *counters)
{
    return counters->l2_hits + counters->l2_misses;
}

/* No warp waits for a global atomic whose result it drops. Their queue shows in the waits of other
 * accesses for a turn, and in the time from the last warp's end to the launch's. */
static double gain_of_global_atomic(const Adviser *adviser, const Counters *own)
{
    const GpuSpec *spec = adviser->profile->spec;
    const Counters *all = adviser->all;
    double sectors = (double)l2_lookups(own), stores = (double)all->global_store_sectors;
    if (share_of((double)own->atomic_wait_cycles, sectors) < spec->dram.latency / 4.0)
        return 0; /* They go to addresses of their own. */
    double queueing =
        time_share(adviser, all->stalls[STALL_MEMORY_BUSY] + all->stalls[STALL_SHARED_BUSY]) *
        share_of(sectors, (double)l2_lookups(all) + stores);
    double whole = adviser->launch->microseconds * spec->clock_mhz;
    double unhurried =
        (double)adviser->launch->run->cycles + spec->dispatch.latency + spec->dram.latency;
    double draining = fmax(1 - share_of(unhurried, whole), 0) * share_of(sectors, sectors + stores);
    return draining + (1 - draining) * fmax(queueing, time_share(adviser, memory_stalls(own)));
}

static void advise_on_atomic(const Adviser *adviser, const LineCost *atomic)
{
    const Counters *own = &atomic->counters;
    bool is_shared = shared_stalls(own) > memory_stalls(own) && !l2_lookups(own);
    double turns = share_of((double)own->atomic_passes, (double)own->atomic_requests);
    double gain = is_shared ? time_share(adviser, shared_stalls(own)) * (1 - 1 / turns)
                            : gain_of_global_atomic(adviser, own);
    /* The cure is one level up from the crowd: the warp, then the block, then the grid. A kernel
     * with barriers has most likely gathered by block already. */
    if (turns > adviser->profile->spec->warp_size / 4.0)
        advise(adviser, gain, line_span(atomic), "reduction",
               "%.3g lanes of a warp take turns at one address. Combine their values first, with "
               "shuffles, and let one thread do the atomic.",
               turns);
    else if (!is_shared && adviser->all->barriers)
        advise(adviser, gain, line_span(atomic), "reduction",
               "The blocks' atomics queue for the same addresses. Use fewer blocks, and let each "
               "loop over more of the input.");
    else if (!is_shared)
        advise(adviser, gain, line_span(atomic), "barriers",
               "Atomics queue for the same addresses. Let each block gather its part in shared "
               "memory, and add that to the result once.");
}

static void advise_on_local_memory(const Adviser *adviser)
{
    const Counters *all = adviser->all;
    const Function *kernel = adviser->launch->run->launch.kernel;
    double local = (double)local_sectors(all), global = (double)global_sectors(all);
    advise(adviser, time_share(adviser, memory_stalls(all)) * share_of(local, local + global),
           hottest_span(adviser, local_sectors), "local-memory",
           kernel->spilled_bytes
               ? "Registers ran out, and %d bytes a thread spill to local memory. Allow more "
                 "registers, or keep fewer values alive at once."
               : "%d bytes a thread live in local memory, not in registers. Index small arrays "
                 "by constants, or move them to shared memory.",
           kernel->spilled_bytes ? kernel->spilled_bytes : kernel->local_bytes);
}

/* Values that are loaded again and again belong one level nearer to the arithmetic. */
static void advise_on_reuse(const Adviser *adviser)
{
    const Counters *all = adviser->all;
    const Run *run = adviser->launch->run;
    /* Sectors wanted for each one that had to be fetched: how often an SM uses the same value. */
    double loads = share_of((double)all->global_load_ideal_sectors, (double)all->l1_misses);
    if (loads > 4 && global_sectors(all) > local_sectors(all))
        advise(adviser, time_share(adviser, memory_stalls(all)) / 3,
               hottest_span(adviser, memory_stalls), "matmul",
               "Each value is loaded about %.0f times by an SM. Keep it in a register, or load a "
               "tile into shared memory once for the block.",
               loads);
    double busy =
        share_of((double)ideal_shared_wavefronts(all) * adviser->profile->spec->shared.pass_cycles,
                 (double)run->cycles * run->sms_used);
    if (busy > 0.6 && all->shared_load_requests > 4 * all->shared_store_requests)
        advise(adviser, busy / 3, hottest_span(adviser, shared_wavefronts), "matmul",
               "Shared memory is busy for %.0f%% of the time. Let each thread compute several "
               "results, so that a value which it loads serves more than one.",
               100 * fmin(busy, 1));
}

void advise_on_memory(const Adviser *adviser)
{
    array_each (operation, &adviser->operations) {
        advise_on_sectors(adviser, operation);
        if (operation->counters.atomic_requests)
            advise_on_atomic(adviser, operation);
    }
    array_each (line, &adviser->lines)
        advise_on_passes(adviser, line);
    advise_on_local_memory(adviser);
    advise_on_reuse(adviser);
}
