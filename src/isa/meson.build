sources += files(
  'arithmetic.c',
  'disassemble.c',
  'fast_math.c',
  'instruction.c',
  'mnemonic.c',
  'program.c',
  'properties.c',
)
