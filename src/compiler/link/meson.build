sources += files(
  'link.c',
  'relocate.c',
  'resolve.c',
  'sections.c',
  'shared.c',
)
