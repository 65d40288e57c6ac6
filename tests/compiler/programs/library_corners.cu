// Less common members of the standard library.
#include "check.h"
#include <chrono>
#include <list>
#include <memory>
#include <new>
#include <optional>
#include <sstream>
#include <stdlib.h>
#include <string>
#include <type_traits>

bool is_full;

void *operator new(size_t size)
{
    if (is_full)
        throw std::bad_alloc();
    return malloc(size);
}
void operator delete(void *memory) noexcept { free(memory); }

int main()
{
    std::optional<int> none, one = 1, two = 2;
    CHECK(none < one && one < two && !(two <= one) && none <= none && two > none);
    CHECK(one < 2 && 0 < one && none < -5 && 1 == one && one != 2 && none != 0);
    CHECK(std::nullopt < one && none == std::nullopt && one != std::nullopt);
    std::optional<double> wider = two, still_none = none;
    CHECK(*wider == 2.0 && wider == two && !still_none);
    wider = one;
    std::optional<std::string> word = std::optional<const char *>("word");
    std::optional<std::optional<int>> nested = none;
    CHECK(wider == 1.0 && word == "word" && nested.has_value());

    std::list<int> items = {1, 5};
    auto first = items.insert(++items.begin(), 2, 3);
    CHECK(first == ++items.begin() && items.insert(first, 0, 9) == first);
    int more[] = {6, 7};
    items.insert(items.end(), more, more + 2);
    items.insert(items.begin(), {-1, 0});
    CHECK((items == std::list<int>{-1, 0, 1, 3, 3, 5, 6, 7}));

    auto shared = std::make_shared<int>(1);
    std::ostringstream smart, plain;
    smart << shared;
    plain << shared.get();
    CHECK(smart.str() == plain.str());

    is_full = true;
    int *volatile single = new (std::nothrow) int(1), *volatile many = new (std::nothrow) int[4];
    is_full = false;
    CHECK(!single && !many);

    using namespace std::chrono;
    CHECK((!std::is_same<steady_clock::time_point, system_clock::time_point>::value));
    CHECK(steady_clock::is_steady && !system_clock::is_steady);
    printf("done\n");
}
