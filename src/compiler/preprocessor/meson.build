sources += files(
  'characters.c',
  'condition.c',
  'definitions.c',
  'directives.c',
  'includes.c',
  'lexer.c',
  'libraries.c',
  'literals.c',
  'macros.c',
  'preprocessor.c',
  'spellings.c',
  'words.c',
)
