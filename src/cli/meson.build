sources += files(
  'check.c',
  'list.c',
  'new.c',
  'open.c',
  'options.c',
  'print.c',
)
