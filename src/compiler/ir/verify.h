/* The verifier, which checks that a flow graph is well formed. */
#pragma once

#include "base/message.h"
#include "compiler/ir/graph.h"

/* NULL, or the rule that the graph breaks. Changes each node's `position`. */
const Message *verify_graph(FlowGraph *graph);
