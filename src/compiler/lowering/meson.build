sources += files(
  'calls.c',
  'describe.c',
  'emit.c',
  'expressions.c',
  'place.c',
  'statements.c',
)
