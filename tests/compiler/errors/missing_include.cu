int main()
{
    std::vector<int> v; // error: is '#include <vector>' missing?
}
