sources += files(
  'preprocessor/characters.c',
  'preprocessor/condition.c',
  'preprocessor/definitions.c',
  'preprocessor/directives.c',
  'preprocessor/includes.c',
  'preprocessor/lexer.c',
  'preprocessor/literals.c',
  'preprocessor/macros.c',
  'preprocessor/preprocessor.c',
)
