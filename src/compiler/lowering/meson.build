sources += files(
  'calls.c',
  'cleanups.c',
  'data.c',
  'debug_info.c',
  'emit.c',
  'expressions.c',
  'function.c',
  'lvalue.c',
  'references.c',
  'side_table.c',
  'statements.c',
  'unit.c',
)
