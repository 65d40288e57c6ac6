// The lives of static objects, and static members of templates.
#include <stdio.h>

#include <iostream>
#include <string>

struct Log {
    std::string n;
    static int live;

    Log(const char *n) : n(n) { std::cout << "+" << n << ++live; }

    ~Log() { std::cout << "-" << n << live-- << "\n"; }
};

int Log::live = 0;
Log first("a");

Log &one() {
    static Log l("s");
    return l;
}

Log second("b");

template <class T> struct Cnt {
    static int n;

    Cnt() { n++; }
};
template <class T> int Cnt<T>::n = 10;

template <class T> int tick() {
    static int c;
    return ++c;
}
template <class T> constexpr const char *name = "?";
template <class T> struct Nm;

template <> struct Nm<float> {
    static const char *get() { return "float"; }
};

class Mat {
    int r;

  public:
    explicit Mat(int r) : r(r) {}
    class Row;
    friend std::ostream &operator<<(std::ostream &, const Mat &);
    template <class T> friend int peek(const T &);
};

class Mat::Row {
  public:
    int i = 4;
};

std::ostream &operator<<(std::ostream &o, const Mat &m) { return o << "M" << m.r; }

template <class T> int peek(const T &t) { return t.r; }

int main() {
    one();
    one();
    Cnt<int> a, b;
    Cnt<char> c;
    tick<int>();
    std::cout << Cnt<int>::n << Cnt<char>::n << tick<int>() << tick<char>() << Nm<float>::get()
              << Mat(3) << Mat::Row().i << peek(Mat(2)) << name<int> << '\n';
    std::cout.precision(3);
    std::cout.width(8);
    std::cout << 1234.5678 << ' ' << 1e-5f << ' ' << 100000000.0 << ' ' << (void *)0 << ' ' << true
              << std::endl;
    std::cout.setf(std::ios::fixed);
    std::cout << 2.0 / 3 << std::flush;
}
