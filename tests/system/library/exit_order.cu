// Static variables end in the reverse of the order in which they started, also on exit().
#include <stdexcept>
#include <stdio.h>
#include <stdlib.h>

struct Noisy {
    const char *name;
    ~Noisy() { puts(name); }
};

Noisy first = {"first"}, several[2] = {{"second"}, {"third"}};

void early() { static Noisy inner = {"early"}; }
void late() { static Noisy inner = {"late"}; }
void never() { static Noisy inner = {"never"}; }

int main(int argc, char **)
{
    Noisy local = {"local"};
    try {
        late();
        atexit([] { puts("atexit"); });
        early();
        late();
        if (argc > 1)
            throw std::domain_error("no arguments");
    } catch (const std::exception &error) {
        puts(error.what());
    } catch (...) {
        throw;
    }
    exit(0);
}
