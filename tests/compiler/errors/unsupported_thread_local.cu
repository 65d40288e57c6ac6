int next();
thread_local int ticket = next(); // error: a thread_local variable that your own code must start
int main() { return ticket; }
