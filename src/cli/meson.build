sources += files(
  'check.c',
  'job.c',
  'kernel_call.c',
  'list.c',
  'new.c',
  'open.c',
  'options.c',
  'print.c',
  'run.c',
)
