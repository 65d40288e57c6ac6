#include <iomanip>
#include <iostream>
#include <sstream>
#include <string>
using namespace std;

struct Point { int x, y; };
ostream &operator<<(ostream &out, const Point &p) { return out << '(' << p.x << ", " << p.y << ')'; }

int main()
{
    cout << setw(6) << 42 << left << setw(6) << "ab" << right << setfill('0') << setw(5) << -7 << internal << setw(5) << -7 << endl;
    cout << 1.0f / 3 << ' ' << fixed << setprecision(2) << 2.675 << ' ' << scientific << 12345.678 << defaultfloat << ' ' << 1e-5 << endl;
    cout << hex << showbase << 255 << ' ' << -1 << ' ' << uppercase << 171L << dec << nouppercase << ' ' << true << boolalpha << false << showpos << 3 << noshowpos << endl;
    cout << Point{1, 2} << (unsigned char)65 << (short)-3 << (unsigned short)9 << sizeof(int) << "\n";

    stringstream both;
    both << setprecision(3) << 3.14159 << " word " << 12 << Point{3, 4} << endl;
    double pi;
    string word;
    int twelve;
    char bracket;
    both >> pi >> word >> twelve >> bracket;
    cout << pi << word << twelve << bracket << both.str();
    istringstream fields("a,,c 7");
    while (getline(fields, word, ','))
        cout << '[' << word << ']';
    istringstream numbers("1 2 x");
    while (numbers >> twelve)
        cout << twelve;
    ostringstream out;
    out << setw(4) << 5 << string("!");
    cout << numbers.eof() << out.str() << endl;

    string s = "hello";
    s += ' ';
    s += s + to_string(12) + "," + to_string(0.5f);
    s.insert(0, ">").replace(1, 1, "JJ").erase(3, 2);
    s.erase(s.begin());
    cout << s << s.size() << s.substr(s.find("he"), 4) << s.rfind('l') << s.find_last_not_of('0') << (s.find("zz") == string::npos) << (s < "K") << ("a" == s) << endl;
    cout << stoi("-17px") + stod("0.25") << string(3, 'z') << string(word.rbegin(), word.rend()) << endl;
}
