#include <thrust/device_vector.h> // error: Thrust is not supported
