#include "check.h"

struct Point {
    int x, y;
};

struct Shape {
    int *log;
    BOTH Shape(int *log) : log(log) { note(); }
    BOTH virtual ~Shape() { note(); }
    BOTH virtual int kind() const { return 1; }
    BOTH virtual float area() const = 0;
    BOTH virtual Point corner(int by) { return {by, 0}; }
    BOTH virtual int &operator[](int) { return *log; }
    BOTH virtual Shape *self() { return this; }
    BOTH void note() { *log = *log * 10 + kind(); }
};

struct Square : Shape {
    int side;
    BOTH Square(int *log, int side) : Shape(log), side(side) { note(); }
    BOTH ~Square() override { note(); }
    BOTH int kind() const { return 2; }
    BOTH float area() const final;
    BOTH Point corner(int by) override { return {Shape::corner(by).x, side}; }
    BOTH int &operator[](int) override { return side; }
    BOTH Square *self() override { return this; }
};

BOTH float Square::area() const { return side * side; }

template <int N> struct Marked final : Square {
    using Square::Square;
    BOTH int kind() const override { return N; }
};

struct Counter {
    BOTH virtual int next() { return 1; }
};
struct Doubler : Counter {
    BOTH int next() { return 2; }
};

BOTH void run()
{
    int log = 0;
    Shape *shapes[] = {new Marked<7>(&log, 3)}, **at = shapes;
    CHECK(log == 12 && (*at++)->kind() == 7 && at == shapes + 1);
    Shape &shape = *shapes[0];
    shape[0] = 4;
    CHECK(shape.area() == 16 && shape.corner(5).x == 5 && shape.corner(5).y == 4);
    CHECK(shape.Shape::kind() == 1 && shape.self()->kind() == 7);
    {
        Square sliced = *(Square *)&shape;
        sliced = *(Square *)&shape;
        CHECK(sliced.kind() == 2 && sliced.side == 4);
    }
    log = 0;
    delete shapes[0];
    CHECK(log == 21);
    CHECK(sizeof(Shape) == 16 && sizeof(Square) == 24 && sizeof(Doubler) == 8);

    Doubler doublers[2] = {};
    static Doubler kept;
    Counter *counter = &doublers[1], *other = &kept;
    CHECK(counter->next() == 2 && other->next() == 2);
}

RUN_ON_BOTH_SIDES(run)
