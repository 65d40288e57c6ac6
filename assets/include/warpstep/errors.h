/* The exceptions of <stdexcept>. They are apart from it, because <string> throws them. Wherever
 * the library throws, what() has the words that it has with g++. */
#pragma once

namespace std
{

class __known__("string") string;

class __described : public exception
{
    char *message;

public:
    explicit __described(const char *text) : message(strdup(text)) {}
    explicit __described(const string &text) : message(strdup(text.c_str())) {}
    __described(const __described &other) noexcept : message(strdup(other.message)) {}
    ~__described() { free(message); }
    const char *what() const noexcept override { return message; }

    __described &operator=(const __described &other) noexcept
    {
        char *copy = strdup(other.message);
        free(message);
        message = copy;
        return *this;
    }
};

#define __EXCEPTION(name, Base)                                 \
    struct name : Base {                                        \
        explicit name(const string &message) : Base(message) {} \
        explicit name(const char *message) : Base(message) {}   \
    };
__EXCEPTION(logic_error, __described)
__EXCEPTION(domain_error, logic_error)
__EXCEPTION(invalid_argument, logic_error)
__EXCEPTION(length_error, logic_error)
__EXCEPTION(out_of_range, logic_error)
__EXCEPTION(runtime_error, __described)
__EXCEPTION(overflow_error, runtime_error)
__EXCEPTION(range_error, runtime_error)
__EXCEPTION(underflow_error, runtime_error)

/* Never inlined, so that the functions that check stay small. */
template <class Error, class... Values>
__noinline__ void __throw_error(const char *format, Values... values)
{
    char message[200];
    snprintf(message, sizeof message, format, values...);
    throw Error(message);
}

} // namespace std
