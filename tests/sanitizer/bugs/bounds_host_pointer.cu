// A callee runs over its caller's array.
// SAYS: but values holds only 8 ints
static void fill(int *to, int count) {
    for (int i = 0; i < count; i++)
        to[i] = i; // FAULT: out-of-bounds
}

int main() {
    int values[8], more[100];
    fill(more, 100);
    fill(values, 10);
}
