# A suite is tests/FOLDER/NAME.c, and builds as tests/FOLDER-NAME.
suites = [
  'base/heap',
  'base/text',
  'cli/docs',
  'cli/export',
  'cli/files',
  'cli/grade',
  'cli/help',
  'cli/install',
  'cli/output',
  'cli/profile',
  'cli/usage',
  'compiler/code',
  'compiler/equivalence',
  'compiler/language',
  'compiler/preprocessor',
  'frozen/promises',
  'fuzz/monkey',
  'fuzz/seeded',
  'gpu/execution',
  'gpu/machines',
  'gpu/memory',
  'gpu/timing',
  'hardware/programs',
  'hardware/recordings',
  'isa/arithmetic',
  'lesson/budget',
  'lesson/bundled',
  'lesson/errors',
  'lesson/progress',
  'lesson/stages',
  'player/authoring',
  'player/lessons',
  'player/pace',
  'player/screens',
  'player/talk',
  'random/programs',
  'sanitizer/findings',
  'system/history',
  'system/libraries',
  'system/limits',
  'system/links',
  'system/room',
  'system/runtime',
  'tui/terminal',
  'view/canvas',
  'view/everywhere',
  'view/screens',
  'view/theme',
]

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
  program = executable(name, suite + '.c', link_with: support, dependencies: [core, check],
                       build_by_default: false)
  test(name, program, depends: warpstep, workdir: meson.project_source_root(), timeout: 900)
  programs += program
endforeach
# The benchmark's driver is built with them, so that it cannot fall behind the player.
alias_target('suites', programs, bench_driver)

# For scripts/fuzz, which configures a build with clang.
executable('fuzzer', 'fuzz/libfuzzer.c', 'fuzz/mutate.c', 'fuzz/targets.c',
           dependencies: core, link_args: '-fsanitize=fuzzer', build_by_default: false)
