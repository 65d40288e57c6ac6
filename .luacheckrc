std = "lua54"
max_line_length = 120
exclude_files = { "build*/", "tests/lesson/errors/" } -- Those are wrong on purpose.

local lesson_words = {
  "bars", "challenge", "claim", "compare", "course", "cuda", "cuda_file", "format", "from",
  "goal", "lesson", "measure", "part", "pause", "plot", "predict", "recorded", "step", "tabulate", "talk",
}

for _, folder in ipairs { "lessons", "docs", "tests", "assets/templates" } do
  files[folder] = { read_globals = lesson_words }
end
files["assets/lua"] = { read_globals = { "host" } }
-- Annotations declare functions that they never implement.
for _, path in ipairs { "assets/types", "assets/lua/host.lua" } do
  files[path] = { unused_args = false, globals = path == "assets/types" and lesson_words or { "host" } }
end
