/* A trap is the instruction by which simulated code calls the system, as a system call does on a
 * real computer. It names its service, which is a function of the C library or of the runtime. */
#include "system/parts.h"

#include <assert.h>

bool service_run(System *system, int device, TrapRequest *request)
{
    const Program *program = system->options.program;
    int target = request->instruction->target;
    assert(target >= 0 && target < program->services.count);
    const TrapBinding *binding = &system->bindings[target];
    const char *name = program->services.items[target];
    ServiceCall call = {
        .hardware = system->hardware, .libc = system->libc, .request = request, .device = device};
    if (binding->service)
        binding->service(&call);
    else if (binding->runtime_call)
        service_fault(&call, FAULT_LIMIT, "calling %s from a kernel is not supported", name);
    else
        service_fault(&call, FAULT_LIMIT, "there is no service named '%s'", name);
    hardware_check_memory(system->hardware, request->span);
    return request->fault->kind == FAULT_NONE;
}

static bool serve_kernel_trap(void *context, TrapRequest *request)
{
    const TrapSource *source = context;
    return service_run(source->system, source->device, request);
}

void traps_bind(System *system)
{
    const Program *program = system->options.program;
    system->bindings = allocate(((size_t)program->services.count + 1) * sizeof(TrapBinding));
    for (int i = 0; i < program->services.count; i++) {
        const char *name = program->services.items[i];
        system->bindings[i] = (TrapBinding){.service = libc_service_named(name),
                                            .runtime_call = runtime_call_named(name)};
    }
    for (int i = 0; i < system->options.machine->gpu_count; i++) {
        Executor *executor = system->hardware->devices[i].executor;
        system->trap_sources[i] = (TrapSource){.system = system, .device = i};
        executor->trap = serve_kernel_trap;
        executor->trap_context = &system->trap_sources[i];
    }
}
