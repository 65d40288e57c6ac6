#include <vector>

std::vector<float> values;
float *data = values; // error: 'values.data()'
