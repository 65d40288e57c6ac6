/* Raw memory for containers, and what they share in making and ending their items. */
#pragma once

#include <iterator>
#include <new>
#include <warpstep/errors.h>

namespace std
{

/* A program's own operator new sees this, unless the type needs more alignment than that gives. */
template <class T> T *__allocate(size_t count)
{
    if constexpr (alignof(T) <= 16)
        return (T *)::operator new(count * sizeof(T));
    else if (void *memory = aligned_alloc(alignof(T), count * sizeof(T)))
        return (T *)memory;
    else
        throw bad_alloc();
}

template <class T> void __deallocate(T *memory)
{
    if constexpr (alignof(T) > 16)
        free(memory);
    else if (memory)
        ::operator delete(memory);
}

template <class T> void __destroy(T *first, T *last)
{
    if constexpr (!__is_trivially_copyable(T))
        for (; first != last; ++first)
            first->~T();
}

/* Items under construction. If one of them throws, this ends the others. */
template <class T> struct __unfinished {
    T *first, *last;

    explicit __unfinished(T *first) : first(first), last(first) {}
    ~__unfinished() { std::__destroy(first, last); }
    void keep() { first = last; }

    template <class... Arguments> __forceinline__ void add(Arguments &&...arguments)
    {
        new (last) T(std::forward<Arguments>(arguments)...);
        last++;
    }
};

/* For what the standard leaves undefined, and would damage the container. */
inline void __require_item(size_t size)
{
    if (!size)
        __fail("an item is taken from an empty container");
}

} // namespace std
