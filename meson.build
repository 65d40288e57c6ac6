project(
  'warpstep', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'warning_level=2', 'optimization=2', 'debug=false'],
)

compiler = meson.get_compiler('c')

# The same feature macros as ncursesw.pc sets, so that the two never clash.
add_project_arguments(
  '-D_DEFAULT_SOURCE', '-D_XOPEN_SOURCE=600', '-D_DARWIN_C_SOURCE',
  '-DWARPSTEP_VERSION="@0@"'.format(meson.project_version()),
  language: 'c',
)
add_project_arguments(
  compiler.get_supported_arguments(
    # A new opcode or kind must not compile until every switch says what it means there.
    '-Werror=switch',
    '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla',
    '-Wno-missing-field-initializers',
    # Simulated arithmetic must round where the simulated program says, on every host.
    '-ffp-contract=off', '-fno-math-errno',
  ),
  language: 'c',
)

math = compiler.find_library('m', required: false)
lua = dependency('lua5.4', 'lua-5.4', 'lua54', 'lua', version: ['>=5.4', '<5.5'],
                 include_type: 'system')
iconv = dependency('iconv') # Part of the C library, except on macOS.
curses = dependency('ncursesw', include_type: 'system', required: false, disabler: true)
if is_disabler(curses)
  warning('ncursesw is missing, so only the core library is built, and not the program')
endif
headers = include_directories('src')

# The core is all that a front end needs, and builds where there is no ncurses. Each folder adds its
# files to `sources`.
sources = []
foreach folder : ['base', 'platform', 'isa', 'compiler', 'memory', 'gpu', 'host', 'sanitizer',
                  'system', 'analysis', 'view', 'lesson', 'player']
  subdir('src' / folder)
endforeach
core = declare_dependency(
  link_with: static_library('core', sources, include_directories: headers,
                            dependencies: [math, iconv, lua]),
  include_directories: headers,
  dependencies: [math, iconv, lua],
)

sources = []
subdir('src/tui')
subdir('src/cli')
terminal = declare_dependency(
  link_with: static_library('terminal', sources, dependencies: [core, curses]),
  dependencies: [core, curses],
)
warpstep = executable('warpstep', 'src/cli/main.c', dependencies: terminal, install: true)
bench_driver = executable('bench-driver', 'bench/driver.c', dependencies: terminal,
                          build_by_default: false)

# The program looks for its data beside itself (see platform/data.h), in the build folder too.
data_link = meson.project_build_root() / 'warpstep-data'
run_command('mkdir', '-p', data_link, check: true)
foreach folder : ['assets', 'lessons']
  run_command('ln', '-sfn', meson.project_source_root() / folder, data_link / folder, check: true)
  install_subdir(folder, install_dir: get_option('datadir') / 'warpstep',
                 exclude_directories: 'packaging')
endforeach

install_man('assets/packaging/warpstep.1')
install_subdir('docs', install_dir: get_option('datadir') / 'doc' / 'warpstep', strip_directory: true)
install_data('assets/packaging/warpstep.bash', rename: 'warpstep',
             install_dir: get_option('datadir') / 'bash-completion' / 'completions')
install_data('assets/packaging/_warpstep', install_dir: get_option('datadir') / 'zsh' / 'site-functions')
install_data('assets/packaging/warpstep.fish',
             install_dir: get_option('datadir') / 'fish' / 'vendor_completions.d')

check = dependency('check', required: false, include_type: 'system')
if check.found()
  subdir('tests')
endif
