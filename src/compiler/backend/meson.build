sources += files(
  'allocate.c',
  'coalesce.c',
  'emit.c',
  'liveness.c',
  'placements.c',
  'schedule.c',
  'spill.c',
)
