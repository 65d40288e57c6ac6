sources += files(
  'list.c',
  'open.c',
  'options.c',
  'print.c',
)
