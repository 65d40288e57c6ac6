/* There is no `#pragma once`: each inclusion looks at NDEBUG afresh, as C requires. */
#undef assert
#ifdef NDEBUG
#define assert(...) ((void)0)
#else
#define assert(...) ((__VA_ARGS__) ? (void)0 : __assert_fail(#__VA_ARGS__))
#endif

#ifndef __ASSERT_FAIL_DECLARED
#define __ASSERT_FAIL_DECLARED
__both__ void __assert_fail(const char *condition) __trap__("assert_fail");
#endif
