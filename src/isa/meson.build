sources += files(
  'arithmetic.c',
  'disassemble.c',
  'instruction.c',
  'mnemonic.c',
  'program.c',
  'properties.c',
)
