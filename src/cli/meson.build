sources += files(
  'list.c',
  'options.c',
  'print.c',
)
