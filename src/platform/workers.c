/* Forks a child for each task. The children write their results to memory that they all share. */
#include "platform/workers.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static _Noreturn void work_and_exit(const Workload *workload, int index, void *shared)
{
    rlim_t seconds = (rlim_t)workload->most_seconds;
    setrlimit(RLIMIT_CPU, &(struct rlimit){.rlim_cur = seconds, .rlim_max = seconds});
    void *result = allocate(workload->result_size);
    workload->work(workload->context, index, result);
    /* Only now, so that a process that dies leaves no half of a result. */
    memcpy(shared, result, workload->result_size);
    _exit(EXIT_SUCCESS);
}

void *workload_run(const Workload *workload)
{
    assert(workload->count > 0);
    size_t size = (size_t)workload->count * workload->result_size;
    char *shared = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
    if (shared == MAP_FAILED)
        return NULL;
    long cores = MAXIMUM(sysconf(_SC_NPROCESSORS_ONLN), 1), running = 0;
    for (int i = 0; i < workload->count; i++) {
        void *result = shared + (size_t)i * workload->result_size;
        if (running == cores && wait(NULL) > 0)
            running--;
        pid_t child = fork();
        if (child == 0)
            work_and_exit(workload, i, result);
        if (child < 0) /* The user may have no more processes. */
            workload->work(workload->context, i, result);
        running += child > 0;
    }
    while (running > 0 && wait(NULL) > 0)
        running--;
    void *results = memcpy(allocate(size), shared, size);
    munmap(shared, size);
    return results;
}
