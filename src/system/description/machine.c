/* The fields of a machine's description that lie outside the GPU, and conversions of units. */
#include "system/description/machine.h"

#include "base/message.h"

#include <math.h>

static const char *const topologies[] = {"none", "mesh", "cube", "switch", NULL};

#define FIELD(name, kind, ...)                                    \
    {                                                             \
#name, FIELD_##kind, offsetof(Machine, name), __VA_ARGS__ \
    }

const Field machine_fields[] = {
    {"gpus", FIELD_INT, offsetof(Machine, gpu_count), 1, MAX_GPUS, "GPUs in the computer"},
    FIELD(memory_bus_bits, INT, 0, 1 << 16, "what cudaGetDeviceProperties reports"),
    FIELD(memory_clock_mhz, NUMBER, 0, 1e5, "what cudaGetDeviceProperties reports"),
    FIELD(pcie.generation, INT, 1, 6, "each one doubles the rate of a lane"),
    FIELD(pcie.lanes, INT, 1, 32, "lanes of the link"),
    FIELD(pcie.payload_bytes, INT, 4, 4096, "data in a full packet"),
    FIELD(pcie.header_bytes, INT, 0, 4096, "framing, header and checksum of a packet"),
    FIELD(pcie.to_device_efficiency, NUMBER, 0.01, 1, "share of the link that a copy up can use"),
    FIELD(pcie.to_host_efficiency, NUMBER, 0.01, 1, "share of the link that a copy down can use"),
    FIELD(pcie.latency_us, NUMBER, 0, 1e4, "time for a command to cross the link"),
    FIELD(pcie.read_us, NUMBER, 0, 1e4, "time for the GPU to read host memory"),
    FIELD(pcie.setup_us, NUMBER, 0, 1e4, "time for a copy engine to start a copy"),
    FIELD(pcie.copy_engines, INT, 1, 3, "copies at once: up, down, and between GPUs"),
    FIELD(pcie.inline_bytes, BYTES, 0, 1 << 20, "largest copy that travels inside its command"),
    FIELD(pcie.pinned_inline_bytes, BYTES, 0, 1 << 20, "the same, from pinned memory"),
    FIELD(pcie.inline_gb_per_s, NUMBER, 0.01, 1e4, "rate of such a copy"),
    FIELD(pcie.gpus_per_switch, INT, 1, MAX_GPUS, "GPUs that share one link to the host"),
    FIELD(nvlink.topology, CHOICE, 0, 0, "how NVLink joins the GPUs", topologies),
    FIELD(nvlink.links, INT, 0, 64, "links of each GPU"),
    FIELD(nvlink.gb_per_s, NUMBER, 0, 1e4, "rate of one link, in one direction"),
    FIELD(host.instructions_per_us, NUMBER, 1, 1e6, "speed of host code"),
    FIELD(host.call_us, NUMBER, 0, 1e4, "the CPU's time for a plain call to the runtime"),
    FIELD(host.launch_us, NUMBER, 0, 1e4, "the CPU's time to issue a launch"),
    FIELD(host.copy_us, NUMBER, 0, 1e4, "the CPU's time to issue a copy"),
    FIELD(host.launch_setup_us, NUMBER, 0, 1e4, "the GPU's time before a launch's first block"),
    FIELD(host.memory_gb_per_s, NUMBER, 0.01, 1e5, "what host memory gives all copies together"),
    FIELD(host.staging_bytes, BYTES, 4096, 1 << 30, "chunk in which pageable memory is staged"),
    FIELD(host.cache_bytes, BYTES, 0, 1 << 30, "data that is staged from the CPU's cache"),
    FIELD(host.staging_gb_per_s, NUMBER, 0.01, 1e4, "rate of staging from the CPU's cache"),
    FIELD(host.uncached_staging_gb_per_s, NUMBER, 0.01, 1e4, "rate of staging from its DRAM"),
    FIELD(host.unstaging_gb_per_s, NUMBER, 0.01, 1e4, "rate of copying back to pageable memory"),
    FIELD(managed.page_bytes, BYTES, 4096, 2 << 20, "unit in which managed memory migrates"),
    FIELD(managed.fault_us, NUMBER, 0, 1e4, "the driver's time for a batch of page faults"),
    FIELD(managed.batch_pages, INT, 1, 4096, "most pages in such a batch"),
    {0},
};

const Message *machine_contradiction(Arena *arena, const Machine *machine)
{
    const NvlinkSpec *nvlink = &machine->nvlink;
    if (nvlink->topology != NVLINK_NONE && (nvlink->links == 0 || nvlink->gb_per_s < 0.01))
        return arena_message(arena,
                             "nvlink.topology needs nvlink.links and nvlink.gb_per_s above 0");
    if (nvlink->topology == NVLINK_MESH && nvlink->links < machine->gpu_count - 1)
        return arena_message(
            arena, "a mesh needs nvlink.links to be at least gpus - 1: one for each other GPU");
    if (nvlink->topology == NVLINK_CUBE && nvlink->links < 6)
        return arena_message(arena, "a cube needs nvlink.links to be at least 6");
    if (machine->managed.page_bytes & (machine->managed.page_bytes - 1))
        return arena_message(arena, "managed.page_bytes must be a power of two");
    return gpu_spec_problem(arena, &machine->gpu);
}

double machine_microseconds(const Machine *machine, Cycle cycles)
{
    return (double)cycles / machine->gpu.clock_mhz;
}

Cycle machine_cycles(const Machine *machine, double microseconds)
{
    return llround(microseconds * machine->gpu.clock_mhz);
}

double machine_bytes_per_cycle(const Machine *machine, double gb_per_s)
{
    /* 1 GB/s is 1,000 bytes in a microsecond, which has clock_mhz cycles. */
    return gb_per_s * 1e3 / machine->gpu.clock_mhz;
}

double machine_pcie_gb_per_s(const Machine *machine)
{
    /* Gigabits a second on one lane, less each generation's line code (PCI-SIG). */
    static const double gigabits[] = {
        2.5 * 8 / 10,     5.0 * 8 / 10,     8.0 * 128 / 130,
        16.0 * 128 / 130, 32.0 * 128 / 130, 64.0 * 242 / 256,
    };
    assert(machine->pcie.generation >= 1 && machine->pcie.generation <= COUNT_OF(gigabits));
    return gigabits[machine->pcie.generation - 1] / 8 * machine->pcie.lanes;
}
