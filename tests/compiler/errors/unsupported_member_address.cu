struct Point {
    int x;
    void show() { auto where = &Point::x; } // error: pointers to members are not supported
};
int main() { Point().show(); }
