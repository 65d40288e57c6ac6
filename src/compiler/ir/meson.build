sources += files(
  'build.c',
  'cfg.c',
  'dominators.c',
  'edit.c',
  'loops.c',
  'operands.c',
  'queries.c',
  'ssa.c',
  'verify.c',
)
