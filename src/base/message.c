/* Each argument is printed when the message is made, by its own conversion. A translation can then
 * only move finished pieces about, so even a faulty one never reads a value as the wrong type. */
#include "base/message.h"

#include <ctype.h>

/* The format with its zero byte, and then each argument as a Message of its own. */
struct Message {
    /* Of the whole. In bytes, since an argument may begin at any address. */
    uint8_t size[sizeof(uint32_t)];
    bool is_verbatim; /* A printed argument: `text` is neither a key nor a format. */
    char text[];
};

/* One `%...` of a format, as in C11 7.21.6.1, or POSIX's `%2$...`. */
typedef struct Directive {
    int position;       /* From 1; 0 for the next argument. */
    const char *length; /* Where its length modifier, such as "ll", starts or would start. */
    const char *end;
    char conversion;
} Directive;

static Directive read_directive(const char *percent)
{
    assert(*percent == '%');
    char *after_digits;
    long position = strtol(percent + 1, &after_digits, 10);
    bool has_position = isdigit((unsigned char)percent[1]) && *after_digits == '$';
    const char *length = has_position ? after_digits + 1 : percent + 1;
    length += strspn(length, "-+ #0123456789.*");
    const char *conversion = length + strspn(length, "hlzjt");
    return (Directive){.position = has_position ? (int)position : 0,
                       .length = length,
                       .end = conversion + (*conversion != '\0'),
                       .conversion = *conversion};
}

size_t message_size(const Message *message)
{
    uint32_t size;
    memcpy(&size, message->size, sizeof size);
    return size;
}

/* Returns where it starts, for close_message(). */
static size_t open_message(Text *bytes, bool is_verbatim)
{
    size_t start = bytes->length;
    text_append_bytes(bytes, &(Message){.is_verbatim = is_verbatim}, sizeof(Message));
    return start;
}

static void close_message(Text *bytes, size_t start)
{
    uint32_t size = (uint32_t)(bytes->length - start);
    memcpy(bytes->bytes + start, &size, sizeof size);
}

/* Every length modifier but `h` names a type of 64 bits or of a pointer's size. */
static bool is_64_bits(const char *length)
{
    return string_starts_with(length, "ll") || *length == 'j' ||
           (strchr("lzt", *length) && sizeof(long) == sizeof(long long));
}

static void print_argument(Text *out, const char *percent, Directive directive, va_list *arguments)
{
    Text format = {0};
    for (const char *at = percent; at < directive.length; at++) {
        if (*at == '*')
            text_format(&format, "%d", va_arg(*arguments, int));
        else
            text_append_bytes(&format, at, 1);
    }
    bool is_real = strchr("aefgAEFG", directive.conversion);
    bool is_long = !is_real && is_64_bits(directive.length);
    text_format(&format, "%s%c", is_long ? "ll" : "", directive.conversion);
    /* The branches differ in the type that they fetch. NOLINTBEGIN(bugprone-branch-clone) */
    if (directive.conversion == 's')
        text_format(out, format.bytes, va_arg(*arguments, const char *));
    else if (is_real)
        text_format(out, format.bytes, va_arg(*arguments, double));
    else if (is_long)
        text_format(out, format.bytes, va_arg(*arguments, long long));
    else
        text_format(out, format.bytes, va_arg(*arguments, int));
    /* NOLINTEND(bugprone-branch-clone) */
    text_free(&format);
}

static void capture_argument(Text *bytes, const char *percent, Directive directive,
                             va_list *arguments)
{
    const Message *inner = directive.conversion == 'p' ? va_arg(*arguments, const Message *) : NULL;
    if (inner) {
        text_append_bytes(bytes, inner, message_size(inner));
        return;
    }
    size_t start = open_message(bytes, true);
    if (directive.conversion != 'p')
        print_argument(bytes, percent, directive, arguments);
    text_append_bytes(bytes, "", 1);
    close_message(bytes, start);
}

Message *message_new_list(const char *format, va_list arguments)
{
    va_list rest; /* A va_list that is a parameter has no address that can be passed on. */
    va_copy(rest, arguments);
    Text bytes = {0};
    size_t start = open_message(&bytes, false);
    text_append_bytes(&bytes, format, strlen(format) + 1);
    for (const char *at = format; (at = strchr(at, '%'));) {
        Directive directive = read_directive(at);
        assert(directive.position == 0 && "only a translation may reorder the arguments");
        if (directive.conversion != '%')
            capture_argument(&bytes, at, directive, &rest);
        at = directive.end;
    }
    close_message(&bytes, start);
    va_end(rest);
    return (Message *)text_take(&bytes);
}

Message *message_new(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Message *message = message_new_list(format, arguments);
    va_end(arguments);
    return message;
}

const Message *arena_message_list(Arena *arena, const char *format, va_list arguments)
{
    Message *message = message_new_list(format, arguments);
    /* Adopted, not copied: a copy could leave by the arena's escape, and leak the original. */
    arena_adopt(arena, message, message_size(message));
    return message;
}

const Message *arena_message(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const Message *message = arena_message_list(arena, format, arguments);
    va_end(arguments);
    return message;
}

const Message *arena_copy_message(Arena *arena, const Message *message)
{
    return message ? arena_copy(arena, message, message_size(message)) : NULL;
}

bool message_equal(const Message *a, const Message *b)
{
    return a && b ? message_size(a) == message_size(b) && memcmp(a, b, message_size(a)) == 0
                  : a == b;
}

/* From 1. NULL if a translation asks for one that is not there. */
static const Message *argument_at(const Message *message, int position)
{
    const char *at = message->text + strlen(message->text) + 1;
    const char *end = (const char *)message + message_size(message);
    for (int i = 1; i < position && at < end; i++)
        at += message_size((const Message *)at);
    return at < end ? (const Message *)at : NULL;
}

void message_append_to(Text *out, const Message *message, const Phrases *phrases)
{
    if (!message || message->is_verbatim) {
        text_append(out, message ? message->text : "");
        return;
    }
    const char *at = tr(phrases, message->text), *percent;
    for (int next = 1; (percent = strchr(at, '%'));) {
        text_append_bytes(out, at, (size_t)(percent - at));
        Directive directive = read_directive(percent);
        if (directive.conversion == '%')
            text_append(out, "%");
        else
            message_append_to(
                out, argument_at(message, directive.position ? directive.position : next++),
                phrases);
        at = directive.end;
    }
    text_append(out, at);
}

char *message_words(Arena *arena, const Message *message, const Phrases *phrases)
{
    Text words = {0};
    message_append_to(&words, message, phrases);
    size_t size = words.length + 1;
    char *string = text_take(&words);
    arena_adopt(arena, string, size);
    return string;
}
