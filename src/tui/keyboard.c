/* Curses knows the terminal's keys. Mouse reports, pastes and answers are decoded here instead,
 * since its support for them depends on its version and on the terminal's description. */
#include "tui/keyboard.h"

#include "base/utf8.h"
#include "platform/tty.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>

enum {
    ESCAPE = 0x1b,
    REST_OF_SEQUENCE_MS = 50,
    MAX_SEQUENCE_BYTES = 64,
    /* Buttons in a mouse report; the old form adds an offset to keep its bytes printable. */
    BUTTON_LEFT = 0,
    BUTTON_WHEEL_UP = 64,
    BUTTON_WHEEL_DOWN = 65,
    OLD_MOUSE_OFFSET = 32,
};

static const struct {
    int code;
    const char *sequence; /* After "ESC [", for terminals that differ from their description. */
    uint32_t key;
} known_keys[] = {
    {KEY_UP, "A", INPUT_UP},          {KEY_DOWN, "B", INPUT_DOWN},
    {KEY_RIGHT, "C", INPUT_RIGHT},    {KEY_LEFT, "D", INPUT_LEFT},
    {KEY_SR, "1;2A", INPUT_SHIFT_UP}, {KEY_SF, "1;2B", INPUT_SHIFT_DOWN},
    {KEY_PPAGE, "5~", INPUT_PAGE_UP}, {KEY_NPAGE, "6~", INPUT_PAGE_DOWN},
    {KEY_HOME, "H", INPUT_HOME},      {KEY_END, "F", INPUT_END},
    {KEY_HOME, "1~", INPUT_HOME},     {KEY_END, "4~", INPUT_END},
    {KEY_BTAB, "Z", INPUT_SHIFT_TAB}, {KEY_BACKSPACE, "", INPUT_BACKSPACE},
    {'\b', "", INPUT_BACKSPACE},      {KEY_ENTER, "", INPUT_ENTER},
    {'\r', "", INPUT_ENTER},
};

void keyboard_start(void)
{
    define_key(NULL, KEY_MOUSE);
}

void keyboard_ask_theme(void)
{
    tty_send("\033]11;?\033\\");
}

static int next_byte(int timeout_ms)
{
    timeout(timeout_ms);
    return getch();
}

static Input mouse_input(long button, long column, long row)
{
    uint32_t key = button == BUTTON_LEFT         ? INPUT_CLICK
                   : button == BUTTON_WHEEL_UP   ? INPUT_WHEEL_UP
                   : button == BUTTON_WHEEL_DOWN ? INPUT_WHEEL_DOWN
                                                 : 0;
    return (Input){.key = key,
                   .row = (int)CLAMP(row, 0, INT16_MAX) - 1,
                   .column = (int)CLAMP(column, 0, INT16_MAX) - 1};
}

/* "<button;column;row" and then M for a press or m for a release. */
static Input parse_mouse(char *report)
{
    long numbers[3] = {0};
    for (int i = 0; i < COUNT_OF(numbers) && *report; i++)
        numbers[i] = strtol(report + 1, &report, 10);
    return *report == 'M' ? mouse_input(numbers[0], numbers[1], numbers[2]) : (Input){0};
}

static Input read_old_mouse(void)
{
    int numbers[3];
    for (int i = 0; i < COUNT_OF(numbers); i++)
        numbers[i] = next_byte(REST_OF_SEQUENCE_MS) - OLD_MOUSE_OFFSET;
    return mouse_input(numbers[0], numbers[1], numbers[2]);
}

/* What follows "ESC [" ends with a byte from '@' up. One that we do not know does nothing. */
static Input read_control_sequence(Keyboard *keyboard)
{
    char sequence[MAX_SEQUENCE_BYTES] = {0};
    for (int length = 0, byte = 0; byte < '@' && length < MAX_SEQUENCE_BYTES - 1; length++) {
        if ((byte = next_byte(REST_OF_SEQUENCE_MS)) == ERR)
            return (Input){0};
        sequence[length] = (char)byte;
    }
    if (sequence[0] == '<')
        return parse_mouse(sequence);
    if (string_equal(sequence, "M"))
        return read_old_mouse();
    if (string_equal(sequence, "200~") || string_equal(sequence, "201~"))
        keyboard->is_pasting = string_equal(sequence, "200~");
    for (int i = 0; *sequence && i < COUNT_OF(known_keys); i++)
        if (string_equal(sequence, known_keys[i].sequence))
            return (Input){.key = known_keys[i].key};
    return (Input){0};
}

/* "11;rgb:RRRR/GGGG/BBBB" with one to four digits each, ended by a bell or by "ESC \". */
static void read_background(Keyboard *keyboard)
{
    char answer[MAX_SEQUENCE_BYTES] = {0};
    for (int length = 0; length < MAX_SEQUENCE_BYTES - 1; length++) {
        int byte = next_byte(REST_OF_SEQUENCE_MS);
        if (byte == ERR || byte == '\a' || byte == '\\')
            break;
        answer[length] = (char)byte;
    }
    char *part = string_starts_with(answer, "11;rgb") ? strchr(answer, ':') : NULL;
    if (!part)
        return;
    /* How bright red, green and blue look, from ITU-R BT.601. */
    static const double luma_weights[] = {0.299, 0.587, 0.114};
    double luma = 0;
    for (int i = 0; i < COUNT_OF(luma_weights) && *part; i++) {
        const char *start = part + 1;
        double value = (double)strtoul(start, &part, 16);
        luma += luma_weights[i] * value / (1 << 4 * CLAMP(part - start, 1, 4));
    }
    keyboard->has_theme = true;
    keyboard->theme = luma > 0.5 ? THEME_LIGHT : THEME_DARK;
}

static Input read_after_escape(Keyboard *keyboard)
{
    int byte = next_byte(0);
    if (byte == '[')
        return read_control_sequence(keyboard);
    if (byte == ']') {
        read_background(keyboard);
        return (Input){0};
    }
    if (byte != ERR)
        ungetch(byte);
    return (Input){.key = INPUT_ESCAPE};
}

static uint32_t read_utf8(int first)
{
    char bytes[UTF8_MAX_BYTES + 1] = {(char)first};
    int length = first >= 0xf0 ? 4 : first >= 0xe0 ? 3 : first >= 0xc0 ? 2 : 1;
    for (int i = 1; i < length; i++)
        bytes[i] = (char)next_byte(REST_OF_SEQUENCE_MS);
    const char *cursor = bytes;
    return utf8_next(&cursor);
}

static Input decode(Keyboard *keyboard, int code)
{
    if (code == ESCAPE)
        return read_after_escape(keyboard);
    for (int i = 0; i < COUNT_OF(known_keys); i++)
        if (code == known_keys[i].code)
            return (Input){.key = known_keys[i].key};
    if (code == 'L' - '@') /* Ctrl-L redraws, as in most terminal programs. */
        clearok(curscr, TRUE);
    return (Input){.key = code < KEY_MIN ? read_utf8(code) : 0};
}

bool keyboard_read(Keyboard *keyboard, Input *input)
{
    for (int code; (code = next_byte(0)) != ERR;) {
        *input = decode(keyboard, code);
        input->is_pasted = keyboard->is_pasting;
        if (input->key)
            return true;
    }
    return false;
}
