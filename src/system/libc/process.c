/* How a program ends, its environment, and errno. */
#include "system/libc/files.h"

#include <errno.h>

enum { MESSAGE_BYTES = 64 };

static const struct {
    int here, number;
    const char *message;
} errors[] = {{0, 0, "Success"},
#define X(name, number, message) {name, number, message},
              LIBC_ERRORS(X)
#undef X
};

static Address errno_address(ServiceCall *call)
{
    return libc_own_memory(call, &service_libc(call)->errno_address, sizeof(int32_t));
}

void libc_errno_location(ServiceCall *call)
{
    libc_return(call, (int64_t)errno_address(call));
}

void libc_set_errno(ServiceCall *call, int error)
{
    for (int i = 0; i < COUNT_OF(errors); i++) {
        if (errors[i].here == error) {
            service_write(call, errno_address(call), &errors[i].number, sizeof(int32_t));
            return;
        }
    }
    libc_set_errno(call, EIO);
}

static const char *error_message(int number)
{
    for (int i = 0; i < COUNT_OF(errors); i++)
        if (errors[i].number == number)
            return errors[i].message;
    return "Unknown error";
}

void libc_strerror(ServiceCall *call)
{
    const char *message = error_message((int)libc_argument(call, 0));
    Address address = libc_own_memory(call, &service_libc(call)->message_address, MESSAGE_BYTES);
    service_write(call, address, message, strlen(message) + 1);
    libc_return(call, (int64_t)address);
}

void libc_perror(ServiceCall *call)
{
    Text text = {0};
    int32_t number;
    if ((!libc_argument(call, 0) || service_read_string(call, libc_argument(call, 0), &text)) &&
        service_read(call, errno_address(call), &number, sizeof number)) {
        text_format(&text, "%s%s\n", text.length ? ": " : "", error_message(number));
        service_output(call, OUTPUT_ERROR, text.bytes, text.length);
    }
    text_free(&text);
}

void libc_exit(ServiceCall *call)
{
    service_exit(call, (uint8_t)libc_argument(call, 0));
}

/* Our headers may pass the reason. */
void libc_abort(ServiceCall *call)
{
    Text why = {0};
    if (!libc_argument(call, 0))
        text_append(&why, call->request->warp ? "__trap() is called" : "abort() is called");
    if (why.length || service_read_string(call, libc_argument(call, 0), &why))
        service_fault(call, call->request->warp ? FAULT_TRAP : FAULT_ASSERTION, "%s",
                      text_string(&why));
    text_free(&why);
}

void libc_throw(ServiceCall *call)
{
    Text what = {0};
    if (service_read_string(call, libc_argument(call, 0), &what))
        service_fault(call, FAULT_ASSERTION,
                      "an exception ends the program, since catching one is not supported: %s",
                      text_string(&what));
    text_free(&what);
}

void libc_atexit(ServiceCall *call)
{
    Libc *libc = service_libc(call);
    enum { MAX_EXIT_FUNCTIONS = 1 << 16 }; /* C promises 32. */
    if (libc->exit_functions.count == MAX_EXIT_FUNCTIONS)
        service_fault(call, FAULT_LIMIT, "atexit is given more than the limit of %d functions",
                      MAX_EXIT_FUNCTIONS);
    else
        heap_push(libc->heap, &libc->exit_functions, libc_argument(call, 0));
}

void libc_take_exit_function(ServiceCall *call)
{
    Libc *libc = service_libc(call);
    if (libc->exit_functions.count)
        libc_return(call, (int64_t)libc->exit_functions.items[--libc->exit_functions.count]);
}

void libc_assert_fail(ServiceCall *call)
{
    Text condition = {0};
    if (service_read_string(call, libc_argument(call, 0), &condition))
        service_fault(call, FAULT_ASSERTION, "the assertion `%s` failed", text_string(&condition));
    text_free(&condition);
}

/* The answers of a computer that has no shell. */
void libc_system(ServiceCall *call)
{
    libc_set_errno(call, EPERM);
    libc_return_int(call, libc_argument(call, 0) ? -1 : 0);
}

/* NULL after a fault. */
static Setting *find_setting(ServiceCall *call)
{
    Libc *libc = service_libc(call);
    Text name = {0}, value = {0};
    Setting *found = NULL;
    if (service_read_string(call, libc_argument(call, 0), &name)) {
        array_each (setting, &libc->environment)
            if (string_equal(setting->name, text_string(&name)))
                found = setting;
        if (!found) {
            heap_push(libc->heap, &libc->environment,
                      (Setting){heap_string(libc->heap, text_string(&name))});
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
    const Setting *setting = find_setting(call);
    libc_return(call, setting ? (int64_t)setting->value : 0);
}

/* Changes the program's own copy, never warpstep's environment. */
void libc_setenv(ServiceCall *call)
{
    Setting *setting = find_setting(call);
    Text value = {0};
    if (setting && (!setting->value || libc_argument(call, 2)) &&
        service_read_string(call, libc_argument(call, 1), &value))
        setting->value = libc_allocate_string(call, text_string(&value));
    text_free(&value);
}
