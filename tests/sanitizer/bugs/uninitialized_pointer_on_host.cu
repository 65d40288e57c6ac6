// The pointer is used a line after it was read.

int main() {
    int *data;
    int *copy = data; // FAULT: uninitialized
    *copy = 1;
}
