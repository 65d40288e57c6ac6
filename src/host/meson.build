sources += files(
  'access.c',
  'decode.c',
  'interpreter.c',
)
