sources += files(
  'big.c',
  'canvas.c',
  'glyphs.c',
  'prose.c',
  'theme.c',
)
