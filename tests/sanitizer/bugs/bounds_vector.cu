// An index passes a vector's size, but not its capacity. The address of its end is no mistake.
// SAYS: the host uses index 6 of a container whose last index is 4
#include <algorithm>
#include <vector>

int main() {
    std::vector<int> values;
    for (int i = 0; i < 5; i++)
        values.push_back(i);
    std::sort(&values[0], &values[5]);
    values[6] = 9; // FAULT: out-of-bounds
}
