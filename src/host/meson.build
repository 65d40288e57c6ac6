sources += files(
  'access.c',
  'decode.c',
  'frames.c',
  'interpreter.c',
  'shadows.c',
)
