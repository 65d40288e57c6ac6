// The stand-ins for what labs and samples include.
#include "check.h"
#include <algorithm>
#include <cuComplex.h>
#include <helper_math.h>
#include <thread>
#include <wb.h>

template <class T> bool are(const T *found, std::initializer_list<T> expected)
{
    return std::equal(expected.begin(), expected.end(), found);
}

void convert_sparse_matrix()
{
    int starts[] = {0, 1, 4, 6}, columns[] = {1, 0, 1, 2, 0, 2};
    float values[] = {1, 2, 3, 4, 5, 6}, *new_values;
    int *order, *lengths, *diagonals, *new_columns;
    CSRToJDS(3, starts, columns, values, &order, &lengths, &diagonals, &new_columns, &new_values);
    CHECK(are(order, {1, 2, 0}) && are(lengths, {3, 2, 1}) && are(diagonals, {0, 3, 5}));
    CHECK(are(new_columns, {0, 0, 1, 1, 2, 2}) && are<float>(new_values, {2, 5, 1, 3, 6, 4}));
}

void rearrange()
{
    int a[] = {1, 2, 3, 4, 5, 6}, b[6];
    CHECK(new (b) int[6]() == b && b[5] == 0);
    CHECK(std::partition(a, a + 6, [](int x) { return x % 2 == 0; }) == a + 3);
    CHECK(are(a, {6, 2, 4, 3, 5, 1}));
    std::reverse_copy(a, a + 6, b);
    std::adjacent_difference(b, b + 6, b);
    std::copy_backward(b, b + 5, b + 6);
    std::swap_ranges(b, b + 2, a);
    CHECK(are(b, {6, 2, 4, -2, 1, -2}) && a[1] == 1);
}

int main()
{
    convert_sparse_matrix();
    rearrange();
    cuComplex a = make_cuComplex(3, 4), quotient = cuCdivf(cuCmulf(a, {1, -1}), a);
    CHECK(cuCabsf(a) == 5 && fabs(quotient.x - 1) < 1e-6 && fabs(quotient.y + 1) < 1e-6);
    CHECK(make_int2(make_float2(make_float3(1.5f))).y == 1 && smoothstep(0, 4, 2) == 0.5f);
    std::this_thread::sleep_for(std::chrono::seconds(2));
    CHECK(time(NULL) % 10 == 2);
    puts("done");
}
