/* The wiring is a function of the description, so nothing here has state. PCIe is a tree with the
 * host at its root; NVLink adds short cuts between the GPUs. */
#include "system/description/links.h"

#include <math.h>

/* An NVLink packet carries up to 256 bytes behind a 16-byte header (Foley and Danskin, "Ultra-
 * Performance Pascal GPU and NVLink Interconnect", IEEE Micro 2017). */
enum { NVLINK_PAYLOAD_BYTES = 256, NVLINK_HEADER_BYTES = 16 };

/* Links between each pair of a DGX-1's V100s, from `nvidia-smi topo -m`. */
static const uint8_t cube_links[MAX_GPUS][MAX_GPUS] = {
    {0, 1, 1, 2, 2, 0, 0, 0}, {1, 0, 2, 1, 0, 2, 0, 0}, {1, 2, 0, 2, 0, 0, 1, 0},
    {2, 1, 2, 0, 0, 0, 0, 1}, {2, 0, 0, 0, 0, 1, 1, 2}, {0, 2, 0, 0, 1, 0, 2, 1},
    {0, 0, 1, 0, 1, 2, 0, 2}, {0, 0, 0, 1, 2, 1, 2, 0},
};

/* The next node on the way to the host, or NONE. */
static int pcie_parent(const Machine *machine, int node)
{
    int group = machine->pcie.gpus_per_switch;
    if (node < MAX_GPUS)
        return group > 1 ? NODE_PCIE_SWITCH + node / group : NODE_HOST;
    return node >= NODE_PCIE_SWITCH ? NODE_HOST : NONE;
}

bool machine_has_node(const Machine *machine, int node)
{
    int group = machine->pcie.gpus_per_switch;
    if (node >= NODE_PCIE_SWITCH)
        return group > 1 && node - NODE_PCIE_SWITCH < DIVIDE_UP(machine->gpu_count, group);
    if (node == NODE_NVSWITCH)
        return machine->nvlink.topology == NVLINK_SWITCH && machine->gpu_count > 1;
    return node == NODE_HOST || (node >= 0 && node < machine->gpu_count);
}

static int nvlinks_between(const Machine *machine, int gpu, int other)
{
    const NvlinkSpec *nvlink = &machine->nvlink;
    if (other == NODE_NVSWITCH)
        return nvlink->links;
    if (other >= MAX_GPUS)
        return 0;
    if (nvlink->topology == NVLINK_MESH)
        return nvlink->links / (machine->gpu_count - 1);
    return nvlink->topology == NVLINK_CUBE ? cube_links[gpu][other] : 0;
}

Link machine_link(const Machine *machine, int a, int b)
{
    if (a == b || !machine_has_node(machine, a) || !machine_has_node(machine, b))
        return (Link){0};
    if (pcie_parent(machine, a) == b || pcie_parent(machine, b) == a)
        return (Link){LINK_PCIE, machine->pcie.lanes, machine_pcie_gb_per_s(machine)};
    int gpu = MINIMUM(a, b);
    int width = gpu < MAX_GPUS ? nvlinks_between(machine, gpu, MAXIMUM(a, b)) : 0;
    return (Link){width ? LINK_NVLINK : LINK_NONE, width, width * machine->nvlink.gb_per_s};
}

bool machine_can_peer(const Machine *machine, int a, int b)
{
    return a != b && (machine->nvlink.topology != NVLINK_CUBE || cube_links[a][b]);
}

Route machine_route(const Machine *machine, int from, int to, bool is_direct)
{
    if (from == to)
        return (Route){0};
    /* The best way that avoids the host's memory: an NVLink, NVSwitch, or a common PCIe node. */
    if (is_direct && from != NODE_HOST && to != NODE_HOST) {
        if (machine_link(machine, from, to).kind == LINK_NVLINK)
            return (Route){2, {from, to}};
        if (machine_has_node(machine, NODE_NVSWITCH))
            return (Route){3, {from, NODE_NVSWITCH, to}};
        if (pcie_parent(machine, from) == pcie_parent(machine, to))
            return (Route){3, {from, pcie_parent(machine, from), to}};
    }
    /* Otherwise up the tree to the host, and down again. */
    Route route = {0};
    for (int node = from; node != NONE; node = pcie_parent(machine, node))
        route.nodes[route.count++] = node;
    if (to != NODE_HOST && pcie_parent(machine, to) != NODE_HOST)
        route.nodes[route.count++] = pcie_parent(machine, to);
    if (to != NODE_HOST)
        route.nodes[route.count++] = to;
    assert(route.count <= MAX_ROUTE_NODES);
    return route;
}

static uint64_t with_headers(const Machine *machine, LinkKind kind, uint64_t bytes)
{
    uint64_t payload = kind == LINK_PCIE ? machine->pcie.payload_bytes : NVLINK_PAYLOAD_BYTES;
    uint64_t header = kind == LINK_PCIE ? machine->pcie.header_bytes : NVLINK_HEADER_BYTES;
    return bytes + DIVIDE_UP(bytes, payload) * header;
}

uint64_t route_wire_bytes(const Machine *machine, const Route *route, uint64_t bytes)
{
    if (route->count == 0)
        return bytes;
    Link first = machine_link(machine, route->nodes[0], route->nodes[1]);
    return with_headers(machine, first.kind, bytes);
}

double route_hop_gb_per_s(const Machine *machine, const Route *route, int hop)
{
    assert(hop >= 0 && hop + 1 < route->count);
    const PcieSpec *pcie = &machine->pcie;
    int from = route->nodes[hop];
    int to = route->nodes[hop + 1];
    Link link = machine_link(machine, from, to);
    if (link.kind == LINK_NVLINK)
        return link.gb_per_s * NVLINK_PAYLOAD_BYTES / (NVLINK_PAYLOAD_BYTES + NVLINK_HEADER_BYTES);
    bool is_upwards = pcie_parent(machine, from) == to;
    double efficiency = is_upwards ? pcie->to_host_efficiency : pcie->to_device_efficiency;
    double payload_share = (double)pcie->payload_bytes / (pcie->payload_bytes + pcie->header_bytes);
    return link.gb_per_s * efficiency * payload_share;
}

double route_gb_per_s(const Machine *machine, const Route *route)
{
    double rate = INFINITY;
    for (int hop = 0; hop + 1 < route->count; hop++)
        rate = fmin(rate, route_hop_gb_per_s(machine, route, hop));
    return rate;
}
