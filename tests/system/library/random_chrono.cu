#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <limits>
#include <numeric>
#include <random>
#include <vector>

template <class Engine> void draw(Engine engine)
{
    std::uniform_int_distribution<int> die(-2, 6);
    std::uniform_int_distribution<long> wide(0, 1L << 40);
    std::uniform_real_distribution<float> single(-1, 1);
    std::uniform_real_distribution<> unit;
    std::normal_distribution<float> normal(10, 2);
    engine.discard(700);
    printf("%lu", (unsigned long)engine());
    for (int i = 0; i < 3; i++) {
        printf(" %d", die(engine));
        printf(" %ld", wide(engine));
        printf(" %.7f", single(engine));
        printf(" %.15f", unit(engine));
        printf(" %.3f", normal(engine));
    }
    for (int count = 6; count < 8; count++) {
        std::vector<int> order(count);
        std::iota(order.begin(), order.end(), 0);
        std::shuffle(order.begin(), order.end(), engine);
        for (int i : order)
            printf(" %d", i);
    }
    puts("");
}

int main()
{
    draw(std::mt19937(42));
    draw(std::mt19937_64());
    draw(std::default_random_engine(7));

    using namespace std::chrono;
    auto start = high_resolution_clock::now();
    while (high_resolution_clock::now() - start < microseconds(5)) {}
    duration<double, std::milli> elapsed = high_resolution_clock::now() - start;
    printf("%d %ld %g %ld\n", elapsed.count() >= 0.005, (long)duration_cast<seconds>(milliseconds(2999)).count(),
           duration<double>(minutes(1) + milliseconds(500)).count(), (long)(hours(1) / minutes(7)));
    printf("%d %lu %g %g\n", std::numeric_limits<int>::min(), std::numeric_limits<size_t>::max(),
           std::numeric_limits<float>::lowest(), std::numeric_limits<double>::epsilon());
    int exponent;
    double whole, fraction = modf(-2.25, &whole), mantissa = frexp(48.0, &exponent);
    printf("%g %g %g %d %g %g %ld %d\n", fraction, whole, mantissa, exponent, std::pow(2, 10), std::abs(-0.5), lround(2.5), std::isnan(std::sqrt(-1)));
}
