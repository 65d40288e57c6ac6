#include "system/report/report.h"

const Message *fault_message(Arena *arena, const Fault *fault)
{
    return arena_message(arena, "%s", fault->message);
}

const Message *finding_message(Arena *arena, const Finding *finding)
{
    return arena_message(arena, "%s", finding->message);
}
