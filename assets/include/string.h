#pragma once

#include <ctype.h>
#include <stddef.h>

void *memmove(void *to, const void *from, size_t size) __trap__;
void *memcpy(void *to, const void *from, size_t size) __trap__("memmove");
void *memset(void *to, int value, size_t size) __trap__;
int memcmp(const void *a, const void *b, size_t size) __trap__;
size_t strlen(const char *text) __trap__;
char *strdup(const char *text) __trap__;
char *strerror(int error) __trap__;

/* A GPU thread moves one byte at a time, since nothing is known of the alignment. */
__device_inline__ void *memcpy(void *to, const void *from, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((char *)to)[i] = ((const char *)from)[i];
    return to;
}

__device_inline__ void *memset(void *to, int value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((char *)to)[i] = value;
    return to;
}

inline void *memchr(const void *bytes, int value, size_t size)
{
    for (char *at = (char *)bytes; size--; at++)
        if (*at == (char)value)
            return at;
    return NULL;
}

inline size_t strnlen(const char *text, size_t most)
{
    const char *end = (const char *)memchr(text, 0, most);
    return end ? end - text : most;
}

inline int strncmp(const char *a, const char *b, size_t most)
{
    for (; most && *a && *a == *b; most--)
        a++, b++;
    return most ? (unsigned char)*a - (unsigned char)*b : 0;
}

inline int strncasecmp(const char *a, const char *b, size_t most)
{
    for (; most && *a && tolower(*a) == tolower(*b); most--)
        a++, b++;
    return most ? tolower((unsigned char)*a) - tolower((unsigned char)*b) : 0;
}

inline int strcmp(const char *a, const char *b) { return strncmp(a, b, -1); }
inline int strcasecmp(const char *a, const char *b) { return strncasecmp(a, b, -1); }

inline char *strcpy(char *to, const char *from)
{
    return (char *)memmove(to, from, strlen(from) + 1);
}

inline char *strcat(char *to, const char *from)
{
    strcpy(to + strlen(to), from);
    return to;
}

inline char *strchr(const char *text, int c) { return (char *)memchr(text, c, strlen(text) + 1); }
inline void bzero(void *to, size_t size) { memset(to, 0, size); }

inline char *strncpy(char *to, const char *from, size_t size)
{
    size_t length = strnlen(from, size);
    memset(to + length, 0, size - length);
    return (char *)memmove(to, from, length);
}

inline char *strncat(char *to, const char *from, size_t most)
{
    size_t length = strnlen(from, most);
    ((char *)memmove(to + strlen(to), from, length))[length] = 0;
    return to;
}

inline char *strrchr(const char *text, int c)
{
    for (size_t i = strlen(text) + 1; i-- > 0;)
        if (text[i] == (char)c)
            return (char *)text + i;
    return NULL;
}

inline char *strstr(const char *text, const char *part)
{
    for (size_t length = strlen(part); strncmp(text, part, length) != 0; text++)
        if (!*text)
            return NULL;
    return (char *)text;
}

inline size_t __span(const char *text, const char *set, bool inside)
{
    size_t length = 0;
    while (text[length] && (strchr(set, text[length]) != NULL) == inside)
        length++;
    return length;
}

inline size_t strspn(const char *text, const char *set) { return __span(text, set, true); }
inline size_t strcspn(const char *text, const char *set) { return __span(text, set, false); }

inline char *strpbrk(const char *text, const char *set)
{
    text += strcspn(text, set);
    return *text ? (char *)text : NULL;
}

inline char *strtok_r(char *text, const char *separators, char **rest)
{
    char *start = text ? text : *rest;
    start += strspn(start, separators);
    char *end = start + strcspn(start, separators);
    *rest = *end ? end + 1 : end;
    *end = 0;
    return end > start ? start : NULL;
}

inline char *strtok(char *text, const char *separators)
{
    static char *rest;
    return strtok_r(text, separators, &rest);
}
