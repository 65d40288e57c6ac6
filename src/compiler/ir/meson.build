sources += files(
  'build.c',
  'flow.c',
  'graph.c',
  'loops.c',
  'ssa.c',
  'verify.c',
)
