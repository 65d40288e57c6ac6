sources += files(
  'advice.c',
  'measure.c',
  'memory_advice.c',
  'warp_advice.c',
)
