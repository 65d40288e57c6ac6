sources += files(
  'bad_access.c',
  'memory.c',
  'texture.c',
)
