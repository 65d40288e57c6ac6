/* The printf family. Each conversion is taken apart, checked, and rebuilt for this computer's own
 * printf with an argument of the right type, so the program's format never reaches it. */
#include "system/libc/libc.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>

enum {
    MAX_FIELD_WIDTH = 1 << 20,    /* Of a width or a precision. */
    MAX_PRINTED_BYTES = 64 << 20, /* By one call: the text is built in warpstep's own memory. */
    PRINTF_COST = 1000,           /* Instructions. */
};

typedef struct PrintConversion {
    char flags[8];
    int width;     /* Negative for a field that is filled on the right. */
    int precision; /* Negative where there is none. */
    int bytes;     /* Of an integer argument. */
    char letter;
} PrintConversion;

typedef struct Printer {
    ServiceCall *call;
    const char *format;
    Address cells;
    Text out;
} Printer;

static int read_size(Printer *printer)
{
    int64_t size = 0;
    if (*printer->format == '*') {
        printer->format++;
        size = (int32_t)libc_next_cell(printer->call, &printer->cells);
    } else {
        for (; isdigit((unsigned char)*printer->format); printer->format++)
            size = MINIMUM(size * 10 + *printer->format - '0', INT32_MAX);
    }
    return (int)CLAMP(size, -INT32_MAX, INT32_MAX);
}

static void add_flag(PrintConversion *conversion, char flag)
{
    if (!strchr(conversion->flags, flag))
        conversion->flags[strlen(conversion->flags)] = flag;
}

/* conversion = "%" {flag} [size] ["." size] [length] letter */
static PrintConversion read_conversion(Printer *printer)
{
    PrintConversion conversion = {.precision = NONE};
    for (; *printer->format && strchr("-+ #0'", *printer->format); printer->format++)
        add_flag(&conversion, *printer->format);
    conversion.width = read_size(printer);
    if (strchr(conversion.flags, '-'))
        conversion.width = -abs(conversion.width);
    if (*printer->format == '.') {
        printer->format++;
        conversion.precision = read_size(printer);
    }
    conversion.bytes = libc_read_length(&printer->format);
    conversion.letter = *printer->format;
    printer->format += conversion.letter != '\0';
    return conversion;
}

static void print_padded(Printer *printer, const PrintConversion *conversion, const char *bytes,
                         size_t length)
{
    /* At most one of the two counts is above 0. */
    text_repeat(&printer->out, " ", conversion->width - (int)length);
    text_append_bytes(&printer->out, bytes, length);
    text_repeat(&printer->out, " ", -conversion->width - (int)length);
}

static void print_integer(Printer *printer, const PrintConversion *conversion, uint64_t cell)
{
    /* Shifting up and down again cuts the cell to the argument's size, and extends its sign. */
    int unused_bits = 64 - 8 * conversion->bytes;
    cell <<= unused_bits;
    long long value = strchr("di", conversion->letter) ? (int64_t)cell >> unused_bits
                                                       : (int64_t)(cell >> unused_bits);
    char format[sizeof conversion->flags + 8];
    snprintf(format, sizeof format, "%%%s*.*ll%c", conversion->flags, conversion->letter);
    text_format(&printer->out, format, conversion->width, conversion->precision, value);
}

static void print_floating(Printer *printer, const PrintConversion *conversion, uint64_t cell)
{
    double value;
    memcpy(&value, &cell, sizeof value);
    /* Not every C library shows the sign of a NaN. */
    if (isnan(value) && signbit(value)) {
        print_padded(printer, conversion, isupper(conversion->letter) ? "-NAN" : "-nan", 4);
        return;
    }
    char format[sizeof conversion->flags + 8];
    snprintf(format, sizeof format, "%%%s*.*%c", conversion->flags, conversion->letter);
    text_format(&printer->out, format, conversion->width, conversion->precision, value);
}

/* With a precision, the array need not end in a zero. */
static void print_string(Printer *printer, const PrintConversion *conversion, Address address)
{
    Text text = {0};
    if (!address) {
        text_append(&text, "(null)");
    } else if (address < WINDOW_BYTES) {
        service_fault(printer->call, FAULT_OUT_OF_BOUNDS,
                      "printf's %%s needs a string, but is given the number %d", (int)address);
    } else if (conversion->precision < 0) {
        service_read_string(printer->call, address, &text);
    } else {
        char byte;
        while (text.length < (size_t)conversion->precision &&
               service_read(printer->call, address + text.length, &byte, 1) && byte)
            text_append_bytes(&text, &byte, 1);
    }
    print_padded(printer, conversion, text_string(&text), text.length);
    text_free(&text);
}

static void print_pointer(Printer *printer, const PrintConversion *conversion, Address address)
{
    char text[24] = "(nil)";
    if (address)
        snprintf(text, sizeof text, "0x%llx", (unsigned long long)address);
    print_padded(printer, conversion, text, strlen(text));
}

static void print_argument(Printer *printer, const PrintConversion *conversion)
{
    uint64_t cell = libc_next_cell(printer->call, &printer->cells);
    if (strchr("diuoxX", conversion->letter))
        print_integer(printer, conversion, cell);
    else if (conversion->letter == 'c')
        print_padded(printer, conversion, &(char){(char)cell}, 1);
    else if (conversion->letter == 's')
        print_string(printer, conversion, cell);
    else if (conversion->letter == 'p')
        print_pointer(printer, conversion, cell);
    else if (conversion->letter == 'n')
        service_write(printer->call, cell, &(uint64_t){printer->out.length}, conversion->bytes);
    else
        print_floating(printer, conversion, cell);
}

static void print_conversion(Printer *printer)
{
    const char *start = printer->format++;
    PrintConversion conversion = read_conversion(printer);
    if (abs(conversion.width) > MAX_FIELD_WIDTH ||
        (conversion.precision > MAX_FIELD_WIDTH && conversion.letter != 's'))
        service_fault(printer->call, FAULT_LIMIT,
                      "printf is given a width or precision above the limit of %d",
                      MAX_FIELD_WIDTH);
    else if (conversion.letter == '$')
        service_fault(printer->call, FAULT_LIMIT,
                      "numbered arguments of printf, such as %%1$d, are not supported");
    else if (conversion.letter == '%')
        text_append(&printer->out, "%");
    else if (conversion.letter && strchr("diuoxXcspnfFeEgGaA", conversion.letter))
        print_argument(printer, &conversion);
    else
        text_append_bytes(&printer->out, start, (size_t)(printer->format - start));
}

/* The format is the call's argument `first`, and the address of the cells follows it. */
static Text print(ServiceCall *call, int first)
{
    Text format = {0};
    service_read_string(call, libc_argument(call, first), &format);
    Address cells = libc_argument(call, first + 1);
    Printer printer = {.call = call, .format = text_string(&format), .cells = cells};
    while (*printer.format && !libc_has_faulted(call)) {
        size_t plain = strcspn(printer.format, "%");
        text_append_bytes(&printer.out, printer.format, plain);
        printer.format += plain;
        if (*printer.format)
            print_conversion(&printer);
        if (printer.out.length > MAX_PRINTED_BYTES)
            service_fault(call, FAULT_LIMIT, "one printf makes more than the limit of %d MiB",
                          MAX_PRINTED_BYTES >> 20);
    }
    /* In a kernel, printf gives the number of arguments, not of characters. */
    libc_return_int(call, (int)(call->request->warp ? (printer.cells - cells) / sizeof(uint64_t)
                                                    : printer.out.length));
    libc_spend(call, PRINTF_COST);
    text_free(&format);
    return printer.out;
}

static void print_to_stream(ServiceCall *call, Address handle, int first)
{
    Text text = print(call, first);
    if (!libc_has_faulted(call) && !stdio_write(call, handle, text_string(&text), text.length))
        libc_return_int(call, -1);
    text_free(&text);
}

static void print_to_memory(ServiceCall *call, uint64_t size, int first)
{
    Text text = print(call, first);
    if (size && !libc_has_faulted(call)) {
        text_truncate(&text, MINIMUM(text.length, size - 1));
        service_write(call, libc_argument(call, 0), text_string(&text), text.length + 1);
    }
    text_free(&text);
}

void libc_printf(ServiceCall *call)
{
    print_to_stream(call, HANDLE_OUTPUT, 0);
}

void libc_fprintf(ServiceCall *call)
{
    print_to_stream(call, libc_argument(call, 0), 1);
}

void libc_sprintf(ServiceCall *call)
{
    print_to_memory(call, UINT64_MAX, 1);
}

void libc_snprintf(ServiceCall *call)
{
    print_to_memory(call, libc_argument(call, 1), 2);
}
