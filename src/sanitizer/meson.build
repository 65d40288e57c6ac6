sources += files(
  'bytes.c',
  'findings.c',
  'footprints.c',
  'meetings.c',
  'ordering.c',
  'races.c',
  'sanitizer.c',
  'values.c',
)
