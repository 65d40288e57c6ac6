/* How the host and the GPUs are wired together, and the way that data takes between them. */
#pragma once

#include "system/description/machine.h"

/* Nodes below MAX_GPUS are the GPUs. PCIe switch n is NODE_PCIE_SWITCH + n. */
enum { NODE_HOST = MAX_GPUS, NODE_NVSWITCH, NODE_PCIE_SWITCH };
enum { NODE_COUNT = NODE_PCIE_SWITCH + MAX_GPUS };

typedef enum { LINK_NONE, LINK_PCIE, LINK_NVLINK } LinkKind;

typedef struct Link {
    LinkKind kind;
    int width;       /* PCIe lanes, or NVLinks side by side. */
    double gb_per_s; /* At its peak, in each direction. */
} Link;

/* The longest way is GPU, switch, host, switch, GPU. */
enum { MAX_ROUTE_NODES = 5 };

typedef struct Route {
    int count;
    int nodes[MAX_ROUTE_NODES]; /* From the source to the destination. */
} Route;

bool machine_has_node(const Machine *machine, int node);
/* What joins two nodes directly; its kind is LINK_NONE if nothing does. */
Link machine_link(const Machine *machine, int a, int b);
/* Whether one GPU can reach the other's memory without stopping in the host's. */
bool machine_can_peer(const Machine *machine, int a, int b);
/* Each end is a GPU or NODE_HOST. Two GPUs go through the host's memory unless `is_direct`. */
Route machine_route(const Machine *machine, int from, int to, bool is_direct);

/* A copy's bytes with every packet's header. */
uint64_t route_wire_bytes(const Machine *machine, const Route *route, uint64_t bytes);
/* The rate of data, in GB/s, from the route's node `hop` to the next, with that link to itself. */
double route_hop_gb_per_s(const Machine *machine, const Route *route, int hop);
/* The same for the whole route: that of its slowest hop. */
double route_gb_per_s(const Machine *machine, const Route *route);
