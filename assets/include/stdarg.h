/* The arguments that `...` stands for lie side by side, in 8 bytes each. */
#pragma once

typedef __builtin_va_list va_list;

#define va_start(list, last) __builtin_va_start(list, last)
#define va_arg(list, Type) __builtin_va_arg(list, Type)
#define va_copy(to, from) ((void)((to) = (from)))
#define va_end(list) ((void)0)
