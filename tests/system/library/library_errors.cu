// What the library throws, and its what().
#include <array>
#include <bitset>
#include <deque>
#include <functional>
#include <iostream>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <vector>
using namespace std;

#define TRY(...) \
    try { __VA_ARGS__; cout << "nothing\n"; } \
    catch (const out_of_range &e) { cout << "range " << e.what() << '\n'; } \
    catch (const length_error &e) { cout << "length " << e.what() << '\n'; } \
    catch (const invalid_argument &e) { cout << "argument " << e.what() << '\n'; } \
    catch (const exception &e) { cout << "other " << e.what() << '\n'; }

int main()
{
    string s = "abc";
    int negative = -1;
    const char *none = nullptr;
    vector<int> v(2);
    TRY(v.at(2)) TRY(vector<int> w(negative)) TRY(v.reserve(negative)) TRY(v.resize(negative)) TRY(v.resize(negative, 1))
    TRY(v.reserve(1L << 50)) TRY(vector<bool>(3).at(4)) TRY(deque<int>(1).at(1)) TRY(array<int, 2>().at(5))
    TRY(map<int, int>().at(1)) TRY(unordered_map<int, int>().at(1))
    TRY(s.at(3)) TRY(s.substr(3)) TRY(s.substr(4)) TRY(s.erase(4)) TRY(s.insert(4, "x")) TRY(s.insert(4, 1, 'x')) TRY(s.insert(4, s))
    TRY(s.replace(4, 1, "x")) TRY(s.compare(4, 1, "x")) TRY(s.append(s, 4, 1)) TRY(s.assign(s, 4, 1)) TRY(string t(s, 4))
    TRY(string t(none)) TRY(string t(negative, 'x')) TRY(s.resize(negative)) TRY(s.reserve(negative))
    TRY(string_view(s).substr(4)) TRY(string_view(s).at(3))
    TRY(stoi("x")) TRY(stoi("3000000000")) TRY(stol("99999999999999999999")) TRY(stoul("-1")) TRY(stof("1e50")) TRY(stod("1e-999")) TRY(stod(""))
    TRY(optional<int>().value()) TRY(function<void()>()())
    TRY(bitset<4>().test(4)) TRY(bitset<4>().set(9)) TRY(bitset<4>("12")) TRY(bitset<4>(string("12"))) TRY(bitset<70>().set().to_ulong())
}
