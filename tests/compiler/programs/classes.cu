// Methods, operators, conversions, inheritance, access and namespaces.
#include "check.h"

namespace geometry {
class Vec {
    float e[3];

public:
    static constexpr int size = 3;
    enum class Axis : char { X, Y, Z };
    Vec() = default;
    BOTH Vec(float x, float y, float z) : e{x, y, z} {}
    BOTH explicit Vec(float all) : Vec(all, all, all) {}
    BOTH float operator[](Axis a) const { return e[static_cast<int>(a)]; }
    BOTH float &operator[](int i) { return e[i]; }
    BOTH Vec operator-() const { return {-e[0], -e[1], -e[2]}; }
    BOTH Vec &operator+=(const Vec &v);
    BOTH friend Vec operator*(float s, const Vec &v) { return Vec(s * v.e[0], s * v.e[1], s * v.e[2]); }
    BOTH friend bool operator==(const Vec &a, const Vec &b);
};
BOTH inline Vec &Vec::operator+=(const Vec &v)
{
    for (int i = 0; i < size; ++i) e[i] += v.e[i];
    return *this;
}
BOTH bool operator==(const Vec &a, const Vec &b) { return a.e[0] == b.e[0] && a.e[2] == b.e[2]; }
BOTH Vec operator+(Vec a, const Vec &b) { return a += b; }
BOTH float first(Vec v) { return v[0]; }
} // namespace geometry
namespace g = geometry;

BOTH float3 operator+(const float3 &a, const float3 &b) { return make_float3(a.x + b.x, a.y + b.y, a.z + b.z); }
enum Mode { READ = 1, WRITE = 2 };
BOTH Mode operator|(Mode a, Mode b) { return Mode(int(a) | int(b)); }

struct Fixed {
    int raw;
    BOTH Fixed(double v) : raw(v * 256) {}
    BOTH operator float() const { return raw / 256.0f; }
};
struct Counter {
    int n = 0, step{2};
    mutable int reads = 0;
    BOTH Counter &operator++() { n += step; return *this; }
    BOTH Counter operator++(int) { Counter old = *this; ++*this; return old; }
    BOTH int get() const { return ++reads, n; }
    BOTH int which() { return 1; }
    BOTH int which() const { return 2; }
};
struct Pointer { Counter *p; BOTH Counter *operator->() const { return p; } };
class Shape {
protected:
    int sides;
public:
    BOTH Shape(int sides) : sides(sides) {}
    BOTH int count() const { return sides; }
};
struct Square : public Shape {
    int length;
    BOTH Square(int length) : Shape(4), length(length) {}
    BOTH int count() const { return Shape::count() * length + sides; }
};
struct Polygon : Shape { using Shape::Shape; };
struct Alias { int &target; BOTH Alias(int &t) : target(t) {} };
BOTH int sides(const Shape *s) { return s->count(); }
BOTH int kind(int &) { return 1; }
BOTH int kind(const int &) { return 2; }
BOTH int kind(int &&) { return 3; }
BOTH float half(Fixed f) { return f / 2; }

BOTH void all()
{
    using g::Vec;
    Vec a(1, 2, 3), b = 2 * a + -Vec(1);
    b[1] = 7;
    CHECK(b == Vec(1, 0, 5) && ((const Vec &)b)[Vec::Axis::Y] == 7 && first(b) == 1);
    CHECK(sizeof(Vec::Axis) == 1 && (float3{1, 2, 3} + make_float3(1, 1, 1)).z == 4);
    Mode m = READ | WRITE;
    CHECK(m == 3 && half(1.5) == 0.75f && Fixed(2) * 3 == 6 && (int)Fixed(2.5) == 2);
    Counter c;
    const Counter &view = c;
    CHECK((c++).n == 0 && (++c).n == 4 && view.get() == 4 && c.reads == 1);
    CHECK(c.which() == 1 && view.which() == 2 && Pointer{&c}->step == 2);
    Square s(3);
    Shape sliced = s;
    CHECK(s.count() == 16 && sides(&s) == 4 && sliced.count() == 4 && Polygon(6).count() == 6);
    CHECK(static_cast<Square *>((Shape *)&s)->length == 3);
    int n = 1;
    const int fixed = 2;
    Alias alias(n), copy = alias;
    copy.target = 9;
    CHECK(n == 9 && kind(n) == 1 && kind(fixed) == 2 && kind(n + 1) == 3);
    struct Range { int first = 1, last = first + 1; } range{5};
    CHECK(range.last == 6);
    float one = 1;
    CHECK(reinterpret_cast<int &>(one) == 0x3f800000 && *(unsigned *)&one == 0x3f800000);
}
RUN_ON_BOTH_SIDES(all)
