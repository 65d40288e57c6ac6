sources += files(
  'coalescing.c',
  'emission.c',
  'linear_scan.c',
  'list_scheduling.c',
  'liveness.c',
  'predication.c',
  'resources.c',
  'spilling.c',
  'variable_locations.c',
)
