sources += files(
  'declarations.c',
  'failure.c',
  'span.c',
  'tree.c',
  'type.c',
)
