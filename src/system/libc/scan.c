/* The scanf family, and the functions that turn a string into a number. */
#include "system/libc/libc.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>

enum {
    MAX_SCANNED_BYTES = 16 << 20, /* A field ends here, even in a stream that does not. */
    SCANF_COST = 1000,            /* Instructions. */
};

typedef struct Scanner {
    ServiceCall *call;
    Address handle; /* The stream to read, unless there is a string. */
    const Text *string;
    const char *format;
    Address cells;
    int64_t consumed;
    int assigned;
    bool met_end;
} Scanner;

typedef struct ScanField {
    bool is_skipped; /* By a '*'. */
    int64_t width;
    int bytes;
    char letter;
    Text text;
} ScanField;

static int peek(Scanner *scanner)
{
    int byte;
    if (scanner->string) {
        bool is_left = (size_t)scanner->consumed < scanner->string->length;
        byte = is_left ? (uint8_t)scanner->string->bytes[scanner->consumed] : EOF;
    } else {
        byte = stdio_read(scanner->call, scanner->handle);
        stdio_put_back(scanner->call, scanner->handle, byte);
    }
    scanner->met_end = byte == EOF;
    return byte;
}

static void advance(Scanner *scanner)
{
    scanner->consumed++;
    if (!scanner->string)
        stdio_read(scanner->call, scanner->handle);
}

static void skip_spaces(Scanner *scanner)
{
    while (peek(scanner) != EOF && peek(scanner) < 0x80 && isspace(peek(scanner)))
        advance(scanner);
}

/* Moves the next byte into the field if it is one of `allowed`, in either case. */
static bool take(Scanner *scanner, ScanField *field, const char *allowed)
{
    if ((int64_t)field->text.length >= field->width)
        return false;
    int byte = peek(scanner);
    if (byte <= 0 || byte >= 0x80 || !strchr(allowed, tolower(byte)))
        return false;
    text_append_bytes(&field->text, &(char){(char)byte}, 1);
    advance(scanner);
    return true;
}

static bool take_all(Scanner *scanner, ScanField *field, const char *allowed)
{
    bool any = false;
    while (take(scanner, field, allowed))
        any = true;
    return any;
}

/* Takes as much of `word` as matches, since a stream cannot go back further than one byte. */
static bool take_word(Scanner *scanner, ScanField *field, const char *word)
{
    while (*word && take(scanner, field, (char[]){*word, '\0'}))
        word++;
    return !*word;
}

static bool store(Scanner *scanner, const ScanField *field, const void *bytes, uint64_t size)
{
    if (field->is_skipped)
        return true;
    scanner->assigned += field->letter != 'n';
    Address address = libc_next_cell(scanner->call, &scanner->cells);
    if (address < WINDOW_BYTES)
        service_fault(scanner->call, FAULT_OUT_OF_BOUNDS,
                      "scanf needs the address of a variable to fill: is an & missing?");
    return !libc_has_faulted(scanner->call) && service_write(scanner->call, address, bytes, size);
}

/* The last `base` of all the digits. */
static const char *digits_of(int base)
{
    assert(base >= 2 && base <= 16);
    return &"fedcba9876543210"[16 - base];
}

static bool scan_integer(Scanner *scanner, ScanField *field)
{
    int base = strchr("xXp", field->letter) ? 16 : field->letter == 'o' ? 8 : 10;
    bool finds_base = field->letter == 'i';
    take(scanner, field, "+-");
    bool has_zero = take(scanner, field, "0");
    if (has_zero && (base == 16 || finds_base))
        base = take(scanner, field, "x") || !finds_base ? 16 : 8;
    if (!take_all(scanner, field, digits_of(base)) && !has_zero)
        return false;
    uint64_t value = strchr("di", field->letter)
                         ? (uint64_t)strtoll(text_string(&field->text), NULL, base)
                         : strtoull(text_string(&field->text), NULL, base);
    return store(scanner, field, &value,
                 field->letter == 'p' ? sizeof value : (size_t)field->bytes);
}

static void take_floating(Scanner *scanner, ScanField *field)
{
    take(scanner, field, "+-");
    size_t sign_length = field->text.length;
    if (take_word(scanner, field, "inf"))
        take_word(scanner, field, "inity");
    if (field->text.length == sign_length)
        take_word(scanner, field, "nan");
    if (field->text.length > sign_length)
        return;
    bool is_hex = take_word(scanner, field, "0x");
    take_all(scanner, field, digits_of(is_hex ? 16 : 10));
    if (take(scanner, field, "."))
        take_all(scanner, field, digits_of(is_hex ? 16 : 10));
    if (field->text.length > sign_length && take(scanner, field, is_hex ? "p" : "e")) {
        take(scanner, field, "+-");
        take_all(scanner, field, digits_of(10));
    }
}

static bool scan_floating(Scanner *scanner, ScanField *field)
{
    take_floating(scanner, field);
    const char *text = text_string(&field->text);
    char *end;
    double value = strtod(text, &end);
    if (end == text)
        return false;
    return field->bytes == sizeof value
               ? store(scanner, field, &value, sizeof value)
               : store(scanner, field, &(float){strtof(text, NULL)}, sizeof(float));
}

/* set = ["^"] ["]"] {byte | byte "-" byte} "]" */
static void read_set(Scanner *scanner, bool members[UINT8_MAX + 1])
{
    const uint8_t *at = (const uint8_t *)scanner->format;
    bool is_inverted = *at == '^';
    memset(members, is_inverted, UINT8_MAX + 1);
    const uint8_t *first = at += is_inverted;
    while (*at && (*at != ']' || at == first)) {
        const uint8_t *last = at[1] == '-' && at[2] && at[2] != ']' ? at + 2 : at;
        for (int byte = *at; byte <= *last; byte++)
            members[byte] = !is_inverted;
        at = last + 1;
    }
    scanner->format = (const char *)at + (*at == ']');
}

static bool scan_text(Scanner *scanner, ScanField *field)
{
    bool members[UINT8_MAX + 1];
    for (int byte = 0; byte <= UINT8_MAX; byte++)
        members[byte] = field->letter == 'c' || byte >= 0x80 || !isspace(byte);
    if (field->letter == '[')
        read_set(scanner, members);
    while ((int64_t)field->text.length < field->width && peek(scanner) != EOF &&
           members[peek(scanner)]) {
        text_append_bytes(&field->text, &(char){(char)peek(scanner)}, 1);
        advance(scanner);
    }
    return field->text.length &&
           store(scanner, field, field->text.bytes, field->text.length + (field->letter != 'c'));
}

static bool scan_field(Scanner *scanner, ScanField *field)
{
    if (!strchr("c[n", field->letter))
        skip_spaces(scanner);
    if (field->letter == 'n')
        return store(scanner, field, &scanner->consumed, field->bytes);
    if (strchr("diuoxXp", field->letter))
        return scan_integer(scanner, field);
    if (strchr("fFeEgGaA", field->letter))
        return scan_floating(scanner, field);
    if (strchr("sc[", field->letter))
        return scan_text(scanner, field);
    return field->letter == '%' && take(scanner, field, "%");
}

/* conversion = "%" ["*"] [width] [length] letter */
static bool scan_conversion(Scanner *scanner)
{
    ScanField field = {.is_skipped = *scanner->format == '*'};
    scanner->format += field.is_skipped;
    for (; isdigit((unsigned char)*scanner->format); scanner->format++)
        field.width = MINIMUM(field.width * 10 + *scanner->format - '0', MAX_SCANNED_BYTES);
    field.bytes = libc_read_length(&scanner->format);
    field.letter = *scanner->format++;
    if (!field.width)
        field.width = field.letter == 'c' ? 1 : MAX_SCANNED_BYTES;
    bool matched = field.letter && scan_field(scanner, &field);
    text_free(&field.text);
    return matched;
}

/* The format is the call's argument `first`, and the address of the cells follows it. */
static void scan(Scanner scanner, int first)
{
    ServiceCall *call = scanner.call;
    Text format = {0};
    bool matches = service_read_string(call, libc_argument(call, first), &format);
    scanner.format = text_string(&format);
    scanner.cells = libc_argument(call, first + 1);
    while (matches && *scanner.format) {
        uint8_t wanted = (uint8_t)*scanner.format++;
        if (wanted == '%')
            matches = scan_conversion(&scanner);
        else if (wanted < 0x80 && isspace(wanted))
            skip_spaces(&scanner);
        else if (peek(&scanner) == wanted)
            advance(&scanner);
        else
            matches = false;
    }
    /* EOF means that the input ended before anything was assigned (C11 7.21.6.2). */
    bool ran_dry = !matches && scanner.met_end && !scanner.assigned;
    libc_return_int(call, ran_dry ? EOF : scanner.assigned);
    libc_spend(call, SCANF_COST);
    text_free(&format);
}

void libc_scanf(ServiceCall *call)
{
    scan((Scanner){.call = call, .handle = HANDLE_INPUT}, 0);
}

void libc_fscanf(ServiceCall *call)
{
    scan((Scanner){.call = call, .handle = libc_argument(call, 0)}, 1);
}

void libc_sscanf(ServiceCall *call)
{
    Text string = {0};
    if (service_read_string(call, libc_argument(call, 0), &string))
        scan((Scanner){.call = call, .string = &string}, 1);
    text_free(&string);
}

typedef enum { PARSE_SIGNED, PARSE_UNSIGNED, PARSE_DOUBLE, PARSE_FLOAT } ParseKind;

/* Reads only the first word, since the text may be a whole file that is parsed piece by piece. */
static bool read_number_text(ServiceCall *call, Address address, Text *text)
{
    char byte;
    for (bool has_begun = false; text->length < MAX_SCANNED_BYTES;) {
        if (!service_read(call, address + text->length, &byte, 1))
            return false;
        bool is_space = byte > 0 && isspace(byte);
        if (is_space ? has_begun : byte <= 0 || (!isalnum(byte) && !strchr("+-.", byte)))
            break;
        has_begun |= !is_space;
        text_append_bytes(text, &byte, 1);
    }
    return true;
}

static void parse_number(ServiceCall *call, ParseKind kind)
{
    Address address = libc_argument(call, 0), end_address = libc_argument(call, 1);
    Text text = {0};
    if (read_number_text(call, address, &text)) {
        const char *start = text_string(&text);
        char *end = (char *)start;
        int base = (int)libc_argument(call, 2);
        errno = 0;
        switch (kind) {
        case PARSE_SIGNED: libc_return(call, strtoll(start, &end, base)); break;
        case PARSE_UNSIGNED: libc_return(call, (int64_t)strtoull(start, &end, base)); break;
        case PARSE_DOUBLE: libc_return_double(call, strtod(start, &end)); break;
        case PARSE_FLOAT:
            memcpy(&call->request->result, &(float){strtof(start, &end)}, sizeof(float));
        }
        if (errno == ERANGE)
            libc_set_errno(call, ERANGE);
        if (end_address)
            service_write(call, end_address, &(Address){address + (end - start)}, sizeof address);
    }
    text_free(&text);
}

void libc_strtol(ServiceCall *call)
{
    parse_number(call, PARSE_SIGNED);
}

void libc_strtoul(ServiceCall *call)
{
    parse_number(call, PARSE_UNSIGNED);
}

void libc_strtod(ServiceCall *call)
{
    parse_number(call, PARSE_DOUBLE);
}

void libc_strtof(ServiceCall *call)
{
    parse_number(call, PARSE_FLOAT);
}
