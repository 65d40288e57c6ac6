sources += files(
  'keyboard.c',
  'painter.c',
  'terminal.c',
  'tui.c',
)
