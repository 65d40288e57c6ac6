sources += files(
  'module.c',
  'shared.c',
  'symbols.c',
)
