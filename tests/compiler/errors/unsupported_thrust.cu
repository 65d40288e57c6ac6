#include <thrust/device_vector.h>

int main()
{
    thrust::device_vector<int> values(4); // error: Thrust is not supported
}
