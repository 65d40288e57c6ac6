/* How a program ends, and its environment. */
#include "system/libc/files.h"

#include <errno.h>

void libc_exit(ServiceCall *call)
{
    service_exit(call, (uint8_t)libc_argument(call, 0));
}

/* A program can hand over a string of any length, and a fault is read on one screen. */
enum { LONGEST_REASON = 400 };

/* Our headers may pass the reason. */
void libc_abort(ServiceCall *call)
{
    bool in_kernel = call->request->warp;
    FaultKind kind = in_kernel ? FAULT_TRAP : FAULT_ASSERTION;
    Text why = {0};
    if (!libc_argument(call, 0))
        service_fault(call, kind, in_kernel ? "__trap() is called" : "abort() is called");
    else if (service_read_string(call, libc_argument(call, 0), &why))
        service_fault(call, kind, "%.*s", LONGEST_REASON, text_string(&why));
    text_free(&why);
}

void libc_throw(ServiceCall *call)
{
    Text what = {0};
    if (service_read_string(call, libc_argument(call, 0), &what))
        service_fault(call, FAULT_ASSERTION, "nothing catches this exception: %.*s", LONGEST_REASON,
                      text_string(&what));
    text_free(&what);
}

static void add_exit_function(ServiceCall *call, ExitFunctions *functions)
{
    enum { MAX_EXIT_FUNCTIONS = 1 << 16 }; /* C promises 32. */
    if (functions->count == MAX_EXIT_FUNCTIONS)
        service_fault(call, FAULT_LIMIT, "atexit is given more than the limit of %d functions",
                      MAX_EXIT_FUNCTIONS);
    else
        heap_push(call->libc->heap, functions, libc_argument(call, 0));
}

void libc_atexit(ServiceCall *call)
{
    add_exit_function(call, &call->libc->exit_functions);
}

void libc_at_thread_exit(ServiceCall *call)
{
    add_exit_function(call, &call->libc->thread_exit_functions);
}

/* The thread_local variables end before the static ones do. */
void libc_take_exit_function(ServiceCall *call)
{
    Libc *libc = call->libc;
    ExitFunctions *functions =
        libc->thread_exit_functions.count ? &libc->thread_exit_functions : &libc->exit_functions;
    if (functions->count)
        libc_return(call, (int64_t)functions->items[--functions->count]);
}

void libc_assert_fail(ServiceCall *call)
{
    Text condition = {0};
    if (service_read_string(call, libc_argument(call, 0), &condition))
        service_fault(call, FAULT_ASSERTION, "the assertion `%.*s` failed", LONGEST_REASON,
                      text_string(&condition));
    text_free(&condition);
}

/* The answers of a computer that has no shell. */
void libc_system(ServiceCall *call)
{
    libc_set_errno(call, EPERM);
    libc_return_int(call, libc_argument(call, 0) ? -1 : 0);
}

/* NULL after a fault. */
static EnvironmentVariable *find_variable(ServiceCall *call)
{
    Libc *libc = call->libc;
    Text name = {0}, value = {0};
    EnvironmentVariable *found = NULL;
    if (service_read_string(call, libc_argument(call, 0), &name)) {
        array_each (variable, &libc->environment)
            if (string_equal(variable->name, text_string(&name)))
                found = variable;
        if (!found) {
            heap_push(libc->heap, &libc->environment,
                      (EnvironmentVariable){.name = heap_string(libc->heap, text_string(&name))});
            found = array_last(&libc->environment);
            if (files_environment(call, found->name, &value))
                found->value = libc_allocate_string(call, text_string(&value));
        }
    }
    text_free(&name);
    text_free(&value);
    return found;
}

void libc_getenv(ServiceCall *call)
{
    const EnvironmentVariable *variable = find_variable(call);
    libc_return(call, variable ? (int64_t)variable->value : 0);
}

/* Changes the program's own copy, never warpstep's environment. */
void libc_setenv(ServiceCall *call)
{
    EnvironmentVariable *variable = find_variable(call);
    Text value = {0};
    if (variable && (!variable->value || libc_argument(call, 2)) &&
        service_read_string(call, libc_argument(call, 1), &value))
        variable->value = libc_allocate_string(call, text_string(&value));
    text_free(&value);
}
