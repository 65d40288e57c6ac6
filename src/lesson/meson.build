sources += files(
  'bundled.c',
  'machines.c',
  'sandbox.c',
  'tables.c',
)
