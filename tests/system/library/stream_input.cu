// Every extractor on awkward text: the value, the state, and what is left unread.
#include <fstream>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <limits>
#include <sstream>
#include <vector>
using namespace std;

void finish(istream &in)
{
    cout << '/' << in.rdstate() << '/';
    in.clear();
    cout << string(istreambuf_iterator<char>(in), istreambuf_iterator<char>()) << "| ";
}

template <class T> void read(const char *text, ios::fmtflags flags = ios::dec | ios::skipws)
{
    istringstream in(text);
    in.flags(flags);
    T value = 7;
    in >> value;
    cout << value;
    finish(in);
}

template <class Action> void on_both(const char *text, Action action)
{
    istringstream in(text);
    action(in);
    cout << ':' << in.gcount();
    finish(in);
    ofstream(getenv("SCRATCH_FILE")) << text;
    ifstream file(getenv("SCRATCH_FILE"));
    action(file);
    finish(file);
}

int main()
{
    for (const char *text : {"", " ", "0", "-0", "+5 ", "-", "+-1", "-1", "12abc", "0x1F", "0x", "0xg", "017", "089",
                             "32768", "-32769", "65536", "3000000000", "-2147483648", "-4294967296", "1,5",
                             "9223372036854775808", "-9223372036854775808", "18446744073709551616", "1.5e3x", ".5",
                             "5.", ".", "-.e1", "1e", "1e+", "1e50", "-1e400", "1e-50", "1.2.3", "1e2e3", "inf",
                             "nan", "true", "truex", "fals", "false ", "2", " 1", "Ff"}) {
        read<short>(text), read<unsigned short>(text), read<int>(text), read<unsigned>(text);
        read<long>(text), read<unsigned long>(text), read<float>(text), read<double>(text), read<bool>(text);
        read<int>(text, ios::hex), read<int>(text, ios::oct), read<int>(text, ios::skipws);
        read<bool>(text, ios::boolalpha | ios::skipws), read<double>(text, ios::dec);
        cout << endl;
    }
    for (const char *text : {"", ",", "ab", "abc", "abc,", "abc,d", "abcd,e", " a b"}) {
        char b[8] = "old";
        string s = "old";
        on_both(text, [&](istream &in) { in.getline(b, 4, ','), cout << b; });
        on_both(text, [&](istream &in) { in.get(b, 4, ','), cout << b; });
        on_both(text, [&](istream &in) { getline(in, s, ','), cout << s, getline(in, s), cout << s; });
        on_both(text, [&](istream &in) { in >> setw(3) >> b >> setw(1) >> s, cout << b << s; });
        on_both(text, [&](istream &in) { in.ignore(3, ','); });
        on_both(text, [&](istream &in) { in.ignore(numeric_limits<streamsize>::max(), ','); });
        on_both(text, [&](istream &in) { cout << in.get(), in.unget(), cout << in.peek(); });
        on_both(text, [&](istream &in) { in.read(b, 3), cout << in.tellg(), in.seekg(1); });
        on_both(text, [&](istream &in) { in >> ws >> noskipws >> b[0] >> b[1], cout << +b[0] << +b[1]; });
        on_both(text, [&](istream &in) { in >> s, in.unget(); });
        istringstream fixed(text);
        fixed.get(), fixed.putback('Z'), finish(fixed);
        stringstream open(text);
        open.get(), open.putback('Z'), finish(open);
        cout << endl;
    }

    istringstream numbers("1 2 3 x");
    vector<int> all{istream_iterator<int>(numbers), istream_iterator<int>()};
    cout << all.size() << numbers.rdstate() << endl;
    fstream file(getenv("SCRATCH_FILE"), ios::in | ios::out | ios::trunc);
    file << "12 34 56\n";
    file.seekg(0);
    file >> all[0];
    file << "_";
    file >> all[1];
    file.seekg(0);
    stringstream whole;
    whole << file.rdbuf();
    cout << all[0] << all[1] << whole.str();
    file.open("another");
    cout << file.fail() << file.is_open() << endl;
    try {
        ifstream missing;
        missing.exceptions(ios::failbit);
        missing.open("/no/such/file");
    } catch (const ios::failure &error) {
        cout << error.what() << endl;
    }
}
