sources += files(
  'libc/allocation.c',
  'libc/clock.c',
  'libc/files.c',
  'libc/libc.c',
  'libc/print.c',
  'libc/process.c',
  'libc/random.c',
  'libc/scan.c',
  'libc/streams.c',
  'links.c',
  'machine.c',
)
