sources += files(
  'allowance.c',
  'clock.c',
  'data.c',
  'file.c',
  'watch.c',
)
