sources += files(
  'counters.c',
  'occupancy.c',
  'spec.c',
  'trace.c',
)
