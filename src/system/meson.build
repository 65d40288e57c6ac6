sources += files(
  'links.c',
  'machine.c',
)
