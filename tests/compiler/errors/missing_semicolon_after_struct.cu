struct Point {
    float x, y;
} // error: expected ';'

int main() {}
