// Which handler takes an exception, and what it sees.
#include "check.h"
#include <exception>
#include <functional>
#include <new>
#include <stdexcept>
#include <stdlib.h>
#include <string.h>
#include <string>

struct Base {
    int code;
    Base(int code) : code(code) {}
    virtual int kind() const { return 1; }
    virtual ~Base() {}
};
struct Derived : Base {
    using Base::Base;
    int kind() const override { return 2; }
};
class Secret : Base
{
public:
    Secret() : Base(0) {}
};
enum Colour { RED, GREEN };

template <class Action> int handler_for(Action action)
{
    try {
        action();
    } catch (int value) {
        return value;
    } catch (double) {
        return -1;
    } catch (const char *text) {
        return strlen(text);
    } catch (const Base &base) {
        return 100 * base.kind() + base.code;
    } catch (const Base *base) {
        return base ? 1000 + base->code : -2;
    } catch (void *) {
        return -3;
    } catch (const std::logic_error &error) {
        return atoi(error.what());
    } catch (...) {
        return -9;
    }
    return 0;
}

void handlers_match_by_type()
{
    static Derived derived(7);
    static int number;
    CHECK(handler_for([] {}) == 0);
    CHECK(handler_for([] { throw 5; }) == 5);
    CHECK(handler_for([] { throw 5.0; }) == -1);
    CHECK(handler_for([] { throw 5.0f; }) == -9);
    CHECK(handler_for([] { throw 5u; }) == -9);
    CHECK(handler_for([] { throw GREEN; }) == -9);
    CHECK(handler_for([] { throw "four"; }) == 4);
    CHECK(handler_for([] { throw Derived(3); }) == 203);
    CHECK(handler_for([] { throw (Base &)derived; }) == 107);
    CHECK(handler_for([] { throw &derived; }) == 1007);
    CHECK(handler_for([] { throw &number; }) == -3);
    CHECK(handler_for([] { throw (const int *)&number; }) == -9);
    CHECK(handler_for([] { throw Secret(); }) == -9);
    CHECK(handler_for([] { throw std::out_of_range("42"); }) == 42);
    CHECK(handler_for([] { throw std::runtime_error("42"); }) == -9);
}

void rethrowing_keeps_the_object()
{
    CHECK(handler_for([] {
              try {
                  throw Derived(1);
              } catch (Base &base) {
                  base.code = 4;
                  CHECK(handler_for([] { throw 8; }) == 8);
                  CHECK(handler_for([] { throw; }) == 204);
                  throw;
              }
          }) == 204);
    CHECK(handler_for([] {
              try {
                  throw Derived(1);
              } catch (Base copy) {
                  copy.code = 4;
                  CHECK(copy.kind() == 1);
                  throw;
              }
          }) == 201);
    CHECK(handler_for([] {
              try {
                  throw 6;
              } catch (long) {
                  throw 7;
              }
          }) == 6);
}

int refuses_three(const void *a, const void *b)
{
    if (*(const int *)a == 3 || *(const int *)b == 3)
        throw 33;
    return *(const int *)a - *(const int *)b;
}

struct Failing : Base {
    Failing() : Base(0) {}
    int kind() const override { throw 21; }
};

int descend(int depth) { return depth ? 1 + descend(depth - 1) : throw 50; }

void exceptions_pass_through_any_call()
{
    int items[] = {5, 1, 3, 2};
    CHECK(handler_for([&] { qsort(items, 4, sizeof(int), refuses_three); }) == 33);
    Failing failing;
    const Base *base = &failing;
    CHECK(handler_for([&] { base->kind(); }) == 21);
    CHECK(handler_for(std::function<void()>([] { throw 12; })) == 12);
    CHECK(handler_for([] { descend(40); }) == 50);
}

void jumps_leave_try_blocks()
{
    int sum = 0;
    for (int i = 0;; i++) {
        try {
            if (i == 1)
                continue;
            if (i == 5)
                break;
            if (i % 2 == 0)
                throw i;
        } catch (int value) {
            sum += value;
            if (value == 2)
                goto next;
            sum += 100;
        }
    next:;
    }
    CHECK(sum == 206);
    CHECK(!std::current_exception());
}

int halve(int value)
try {
    return value % 2 ? throw value : value / 2;
} catch (int odd) {
    return -odd - value;
}

int starts_second_time()
{
    static int tries;
    static int value = ++tries == 1 ? throw 9 : tries;
    return value;
}

void a_failed_new_throws(long count)
{
    try {
        delete[] new char[count];
        CHECK(false);
    } catch (const std::bad_alloc &error) {
        CHECK(!strcmp(error.what(), "std::bad_alloc"));
    }
}

void quiet() noexcept;
void loud();
template <class T> void sized(T) noexcept(sizeof(T) == 4);
struct Touchy {
    ~Touchy() noexcept(false);
};
struct Holder {
    Touchy touchy;
};
struct Calm {
    Calm() noexcept {}
    Calm(const Calm &) {}
    ~Calm() {}
};
struct Wrapper {
    Calm calm;
};
static_assert(noexcept(quiet()) && noexcept(1 + 2) && noexcept(sized(1)) && noexcept(Wrapper()));
static_assert(!noexcept(loud()) && !noexcept(throw 1) && !noexcept(sized(1.0)));
static_assert(!noexcept(Holder()) && !noexcept(new int) && !noexcept(Wrapper(*(Wrapper *)8)));

constexpr int checked(int value) { return value > 0 ? value : throw "negative"; }
static_assert(checked(3) == 3);

int main(int argc, char **)
{
    handlers_match_by_type();
    rethrowing_keeps_the_object();
    exceptions_pass_through_any_call();
    jumps_leave_try_blocks();
    CHECK(halve(8) == 4 && halve(3) == -6);
    CHECK(handler_for(starts_second_time) == 9 && starts_second_time() == 2);
    a_failed_new_throws((long)argc << 50);
    std::exception_ptr kept = std::make_exception_ptr(Derived(5));
    CHECK(handler_for([&] { std::rethrow_exception(kept); }) == 205);
    printf("done\n");
}
