#pragma once

typedef unsigned long size_t;
typedef long ptrdiff_t;

#define NULL 0L
#define offsetof(Type, member) __builtin_offsetof(Type, member)
