// Every inserter under every flag, and streams that share or change their buffers.
#include <bitset>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <string_view>
using namespace std;

template <class... Values> void show(ios::fmtflags flags, int precision, Values... values)
{
    ostringstream out;
    out.flags(flags), out.precision(precision), out.fill('*');
    ((out << setw(7) << values << ' '), ...);
    cout << out.str() << out.rdstate() << endl;
}

struct Shouting : streambuf {
    int overflow(int c) override { return cout.put(toupper(c)), c; }
};

int main()
{
    for (ios::fmtflags style : {ios::dec, ios::hex, ios::oct, ios::hex | ios::dec, ios::fixed, ios::scientific, ios::floatfield})
        for (ios::fmtflags more : {ios::left, ios::internal | ios::showbase | ios::showpos, ios::uppercase | ios::showbase | ios::showpoint,
                                   ios::boolalpha | ios::internal})
            show(style | more, more == ios::left ? 0 : 3, 0, -26, 26u, (short)-2, -3L, true, false, 'c', "-t", string("s"), 0.0, -2.5f,
                 1e10, 1e-7, (double)INFINITY, (void *)0, (void *)0xab, bitset<3>(5), "view"sv);
    show(ios::fixed, -1, 0.5);
    show(ios::fixed, 70, 0.1);
    cout << ios::fixed << ' ' << cout.flags() << endl;

    ostringstream over("abcdef"), after("abc", ios::ate);
    over << 12, after << 12;
    over.seekp(4) << "xyz";
    cout << over.str() << after.str() << over.tellp() << endl;
    stringstream both;
    int value;
    both << 5, both >> value, both << 6;
    cout << both.str() << both.rdstate();
    both.clear(), both << 7, both >> value;
    stringstream moved = std::move(both);
    cout << value << moved.str() << both.str() << endl;
    over << (const char *)nullptr << "lost";
    cout << over.rdstate() << over.str() << endl;

    streambuf *screen = cout.rdbuf(after.rdbuf());
    cout << "caught";
    cout.rdbuf(screen);
    Shouting shouting;
    ostream loud(&shouting);
    loud << after.str() << 1.5e30 << endl;
    ios saved(nullptr);
    saved.copyfmt(cout);
    cout << hex << 255;
    cout.copyfmt(saved);
    cout << 255 << endl;
}
