/* Growable arrays of any type. A zeroed array is empty and ready for use.
 *
 * An array keeps to one owner of its memory: array_push (malloc, released by array_free),
 * arena_push or heap_push. Pushing may move the items, so hold indices across a push. */
#pragma once

#include "base/common.h"

#include <stdlib.h>
#include <string.h>

#define ARRAY(Type)          \
    struct {                 \
        Type *items;         \
        int count, capacity; \
    }

/* `regrow` is an expression for the new items, given `old_size` and `new_size` in bytes. The value
 * is computed first, since computing it may itself push to this array. */
#define ARRAY_PUSH_WITH(regrow, array, ...)                                     \
    do {                                                                        \
        __typeof__(*(array)->items) pushed_item = __VA_ARGS__;                  \
        if ((array)->count == (array)->capacity) {                              \
            size_t old_size = (size_t)(array)->capacity * sizeof pushed_item;   \
            size_t new_size = old_size ? 2 * old_size : 4 * sizeof pushed_item; \
            (array)->items = regrow;                                            \
            (array)->capacity = (int)(new_size / sizeof pushed_item);           \
        }                                                                       \
        (array)->items[(array)->count++] = pushed_item;                         \
    } while (0)

#define array_push(array, ...) \
    ARRAY_PUSH_WITH(reallocate((array)->items, new_size), array, __VA_ARGS__)

#define array_free(array) (free((array)->items), memset((array), 0, sizeof *(array)))

#define array_last(array) (&(array)->items[(array)->count - 1])

/* Keeps the order of the other items. */
#define array_remove(array, index)                                \
    memmove(&(array)->items[index], &(array)->items[(index) + 1], \
            (size_t)(--(array)->count - (index)) * sizeof *(array)->items)

/* Declares `item` as a pointer to each item in turn. The body must not push to the array. */
#define array_each(item, array)                              \
    for (__typeof__(*(array)->items) *item = (array)->items; \
         item && item < (array)->items + (array)->count; item++)
