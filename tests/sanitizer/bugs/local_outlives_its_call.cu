// A function returns the address of its own array.
// SAYS: has the variable's function returned
static int *make() {
    int values[4] = {1, 2, 3, 4}, *first = values;
    return first;
}

int main() {
    return make()[2]; // FAULT: use-after-free
}
