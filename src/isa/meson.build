sources += files(
  'arithmetic.c',
)
