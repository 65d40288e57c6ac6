# A suite is a file tests/FOLDER/NAME.c that defines add_tests(), and builds as tests/FOLDER-NAME.
# scripts/test configures again when a new one appears.
suites = run_command('sh', '-c', 'cd "$0" && grep -l "^void add_tests" */*.c | sed "s/[.]c$//"',
                     meson.current_source_dir(), check: true).stdout().split()

support = static_library('support', dependencies: [core, check], build_by_default: false,
                         include_directories: '.', sources: [
  'fuzz/mutate.c',
  'fuzz/targets.c',
  'random/generator.c',
  'support/command.c',
  'support/computer.c',
  'support/interpreter.c',
  'support/main.c',
  'support/playing.c',
  'support/random_ir.c',
  'support/showing.c',
])

programs = []
foreach suite : suites
  name = suite.replace('/', '-')
  program = executable(name, suite + '.c', link_with: support, dependencies: [terminal, check],
                       build_by_default: false)
  test(name, program, depends: warpstep, workdir: meson.project_source_root(), timeout: 900)
  programs += program
endforeach
# The benchmark's driver is built with them, so that it cannot fall behind the player.
alias_target('suites', programs, bench_driver)

# For scripts/fuzz, which configures a build with clang.
executable('fuzzer', 'fuzz/libfuzzer.c', 'fuzz/mutate.c', 'fuzz/targets.c',
           dependencies: core, link_args: '-fsanitize=fuzzer', build_by_default: false)
