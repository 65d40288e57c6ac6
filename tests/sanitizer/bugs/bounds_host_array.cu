// SAYS: the host writes values[i] at index 8, but values holds only 8 floats

int main() {
    float values[8];
    for (int i = 0; i <= 8; i++) values[i] = i; // FAULT: out-of-bounds
    return 0;
}
