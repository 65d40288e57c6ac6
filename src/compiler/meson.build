sources += files(
  'compiler.c',
  'generate.c',
)

subdir('preprocessor')
subdir('ast')
subdir('frontend')
subdir('ir')
subdir('lowering')
subdir('link')
subdir('passes')
subdir('backend')
