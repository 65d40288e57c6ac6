sources += files(
  'arithmetic.c',
  'disassemble.c',
  'instruction.c',
  'program.c',
)
