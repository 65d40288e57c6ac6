/* What `throw`, `try` and `catch` call: see docs/exceptions.md. Only the host has them. */
#pragma once

namespace std
{
struct __known__("exception") exception;

struct exception {
    virtual ~exception() {}
    virtual const char *what() const noexcept { return "std::exception"; }
};
struct bad_alloc : exception {
    const char *what() const noexcept override { return "std::bad_alloc"; }
};
struct bad_array_new_length : bad_alloc {
    const char *what() const noexcept override { return "std::bad_array_new_length"; }
};
} // namespace std

struct __exception {
    void *object;
    int type; /* The compiler numbers the types that the program throws. */
    const char *type_name;
    void (*destructor)(void *);
    const std::exception *standard; /* The object again, if it has a what(). */
    int users;                      /* Throws under way, running handlers and exception_ptrs. */
};

/* A try block that has been entered. For each type, `choices` has its handler's number, or 0. */
struct __try_block {
    __try_block *outer;
    const unsigned char *choices;
};

inline __exception *__pending_exception; /* Tested after each call that may throw. */
inline __exception *__handled_exception;
inline __try_block *__innermost_try;
inline int __uncaught_exceptions;
inline void (*__terminate_handler)();

void __abort_for_exception(const char *what) __trap__("throw");

/* The words are those of libstdc++. */
__noinline__ inline void __terminate(__exception *cause) noexcept
{
    __handled_exception = cause;
    __pending_exception = NULL;
    __innermost_try = NULL;
    if (__terminate_handler) {
        __terminate_handler();
        abort();
    }
    if (!cause) {
        fputs("terminate called without an active exception\n", stderr);
        __fail("std::terminate() is called");
    }
    fprintf(stderr, "terminate called after throwing an instance of '%s'\n", cause->type_name);
    const char *what = cause->standard ? cause->standard->what() : cause->type_name;
    if (cause->standard)
        fprintf(stderr, "  what():  %s\n", what);
    __abort_for_exception(what);
}

/* The caller goes on to unwind, since the compiler takes this to throw. */
__known__("throw") inline void __unwind() {}

/* Stream callbacks run on a second thread, whose try blocks are in the same list. A stack holds
 * 8 MiB and grows upwards, and the other stack is further away than that. */
__noinline__ inline bool __is_on_own_stack(const __try_block *block)
{
    char top;
    return (size_t)&top - (size_t)block < 8 << 20;
}

/* As with g++, nothing is unwound unless a handler is waiting. */
__noinline__ inline void __raise(__exception *thrown)
{
    __try_block *block = __innermost_try;
    while (block && !(block->choices[thrown->type] && __is_on_own_stack(block)))
        block = block->outer;
    if (!block)
        __terminate(thrown);
    thrown->users++;
    __uncaught_exceptions++;
    __pending_exception = thrown;
    __unwind();
}

__noinline__ inline void __throw_object(void *object, int type, const char *type_name,
                                        void *destructor, void *standard)
{
    __exception *thrown = (__exception *)malloc(sizeof(__exception));
    *thrown = {object, type, type_name, (void (*)(void *))destructor, (std::exception *)standard};
    __raise(thrown);
}

inline void __rethrow()
{
    if (!__handled_exception)
        __terminate(NULL);
    __raise(__handled_exception);
}

inline void __release_exception(__exception *thrown)
{
    if (!thrown || --thrown->users)
        return;
    __exception last = *thrown;
    free(thrown);
    if (last.destructor)
        last.destructor(last.object);
    free(last.object);
}

inline void __enter_try(void *room, const char *choices)
{
    *(__try_block *)room = {__innermost_try, (const unsigned char *)choices};
    __innermost_try = (__try_block *)room;
}
inline void __leave_try(void *room)
{
    __try_block **link = &__innermost_try;
    while (*link != room)
        link = &(*link)->outer;
    *link = (*link)->outer;
}
inline int __chosen_handler(void *room)
{
    return ((__try_block *)room)->choices[__pending_exception->type];
}

/* Handlers nest, so each keeps the exception of the one around it until it ends. */
inline __exception *__begin_catch()
{
    __exception *outer = __handled_exception;
    __handled_exception = __pending_exception;
    __pending_exception = NULL;
    return outer;
}
inline void *__caught_object() { return __handled_exception->object; }
inline void __activate_handler() { __uncaught_exceptions--; }
inline void __end_catch(__exception *outer)
{
    __exception *ended = __handled_exception;
    __handled_exception = outer;
    __release_exception(ended);
}

/* For a `new` that finds no room. */
__noinline__ inline void __throw_bad_alloc(size_t size)
{
    if ((long)size < 0)
        throw std::bad_array_new_length();
    throw std::bad_alloc();
}
