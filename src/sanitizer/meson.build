sources += files(
  'bytes.c',
  'findings.c',
  'footprints.c',
  'happens_before.c',
  'initcheck.c',
  'racecheck.c',
  'sanitizer.c',
  'shadow.c',
  'streamcheck.c',
  'synccheck.c',
)
