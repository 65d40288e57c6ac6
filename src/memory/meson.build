sources += files(
  'bad_access.c',
  'bounds.c',
  'fault.c',
  'memory.c',
  'pages.c',
  'region.c',
  'texture.c',
  'values.c',
)
