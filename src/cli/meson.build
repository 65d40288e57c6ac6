sources += files(
  'options.c',
  'print.c',
)
