// SAYS: does the recursion ever end?

int forever(int n) {
    return forever(n + 1) + 1; // FAULT: stack-overflow
}

int main() {
    return forever(0);
}
