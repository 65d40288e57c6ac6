sources += files(
  'allowance.c',
  'clock.c',
  'console.c',
  'data.c',
  'environment.c',
  'file.c',
  'huge_pages.c',
  'text_file.c',
  'translation.c',
  'tty.c',
  'watch.c',
  'workers.c',
)
