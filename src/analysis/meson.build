sources += files(
  'advice.c',
  'lines.c',
  'memory_rules.c',
  'metrics.c',
  'profile.c',
  'roofline.c',
  'rules.c',
  'transfer_rules.c',
  'warp_rules.c',
)
