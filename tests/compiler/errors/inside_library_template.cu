#include <algorithm>

struct Point { float x; };

int main()
{
    Point p[2];
    std::sort(p, p + 2); // error: '<' cannot be applied to
}
