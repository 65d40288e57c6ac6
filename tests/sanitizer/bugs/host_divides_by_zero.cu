// SAYS: divides an integer by zero

int main() {
    volatile int zero = 0;
    return 1 / zero; // FAULT: divide-by-zero
}
