-- The words that a lesson is written in. Constructors only check and remember what they are given;
-- stage.lua does the work when a step is opened. docs/lesson-api.md is the reference.

local prose = require "prose"
local safe = require "safe"
local schema = require "schema"

local api = {}

local API_VERSION = 1
local MAX_KNOBS = 4
local MAX_TALK_STEPS = 100

local PROSE = "string|function"
local RUNNER = {
  run = "function",
  knobs = "table",
  machine = "string|table|function",
  optimise = "boolean|function",
  max_registers = "integer|function",
  launch_cost = "boolean",
  sanitize = "boolean",
  may_fail = "boolean",
}
local STEP = schema.merge(RUNNER, {
  "pause|claim",
  title = "string!",
  id = "string",
  text = PROSE,
  after = PROSE,
  notes = PROSE,
  values = "function",
  show = "table",
  more = "table",
  main = "string",
  highlight = "table",
  point = "table",
  lane = "integer",
  line = "integer|string",
  instructions = "boolean",
  introductory = "boolean",
  start_at = "string",
  figure = "function|figure",
  draw = "function",
  reveal = "boolean",
  ask = PROSE,
  choices = "table",
  answer = "string|number|function",
  unit = "string",
  tolerance = "number",
  why = PROSE,
})
local RACER = schema.merge(RUNNER, { label = "string!" })
local STEP_KINDS = {
  step = STEP,
  predict = schema.merge(STEP, { ask = PROSE .. "!", answer = STEP.answer .. "!" }),
  compare = schema.merge(STEP, { a = "table!", b = "table!" }),
  challenge = schema.merge(STEP, {
    "goal",
    run = "function!",
    starter = "code!",
    solution = "code!",
    expect = "function!",
    cases = "table",
    max_cycles = "number|function",
    hints = "table",
  }),
}

local words = {}

---@param facts table
---@return table
local function new_code(facts)
  local code = schema.mark({}, "code", facts)
  function code.with(self, defines)
    schema.called_on(code, self, "code", "with")
    schema.expect(defines, "table", "the argument of code:with")
    return new_code(schema.merge(facts, { defines = schema.merge(facts.defines, defines) }))
  end
  return setmetatable(code, {
    __index = function(_, name)
      return type(name) == "string" and schema.mark({}, "kernel", { code = facts, name = name }) or nil
    end,
  })
end

function words.cuda(text)
  -- Lua drops the line break after [[, but not once an editor has left a space before it.
  text = string.gsub(schema.expect(text, "string", "the code"), "^[ \t\u{a0}]+\n", "")
  return new_code { text = text, defines = {} }
end

function words.cuda_file(path)
  return new_code { file = schema.expect(path, "string", "the file's name"), defines = {} }
end

--- A knob is a list of values to turn through, or one value that stays.
---@param knobs? table
---@return { name: string, values: any[], labels: string[] }[]
local function list_knobs(knobs)
  local list = {}
  for name, values in safe.pairs(knobs or {}) do
    schema.expect(name, "string", "a knob's name", 0, "knobs")
    values = schema.list(type(values) == "table" and values or { values }, "number|string|boolean", name)
    if #values == 0 then
      host.fail(string.format("the knob '%s' has no values", name), 0, name)
    end
    local labels = {}
    for i, value in ipairs(values) do
      labels[i] = value == true and host.phrase("on") or value == false and host.phrase("off") or tostring(value)
    end
    list[#list + 1] = { name = name, values = values, labels = labels }
  end
  if #list > MAX_KNOBS then
    host.fail(string.format("a step may have at most %d knobs", MAX_KNOBS), 0, "knobs")
  end
  return list
end

---@param given any
---@param what string
---@return table
local function check_racer(given, what)
  local racer = schema.check(given, what, RACER)
  for name, value in safe.pairs(racer.knobs or {}) do
    if type(value) == "table" then
      host.fail(string.format("in %s, '%s' takes one value: a list belongs in the step's knobs", what, name), 0, name)
    end
  end
  return racer
end

---@param settings table
---@return string
local function spell_out(settings)
  local parts = {}
  for name, value in safe.pairs(settings) do
    parts[#parts + 1] = schema.is(value, "number|string|boolean") and tostring(name) .. "=" .. tostring(value) or nil
  end
  return table.concat(parts, ",")
end

--- What a challenge is known by when it is met again, for lesson/clues.c.
---@param step table
---@return table
local function describe_task(step)
  local task, terms = {}, {}
  for _, name in ipairs { "starter", "solution" } do
    local code = schema.demand(step[name], "code", name)
    task[name] = { text = code.text, file = code.file, variant = spell_out(code.defines) }
  end
  for _, case in ipairs(step.cases) do
    terms[#terms + 1] = type(case) == "table" and spell_out(case) or nil
  end
  for _, item in ipairs(step) do
    terms[#terms + 1] = (schema.facts(item, "goal") or {}).text
  end
  task.terms = table.concat(terms, ";")
  return task
end

for kind, fields in pairs(STEP_KINDS) do
  words[kind] = function(given)
    local step = schema.check(given, kind, fields)
    prose.refuse_placeholders(step.title, "title")
    if step.why and step.after then
      host.fail("'why' and 'after' are two names for one text: give only one", 0, "why")
    end
    if (step.ask == nil) ~= (step.answer == nil) then
      host.fail("a question needs both 'ask' and 'answer'", 0, step.ask and "ask" or "answer")
    end
    for _, name in ipairs { "choices", "unit", "reveal" } do
      if step[name] and not step.ask then
        host.fail(string.format("'%s' belongs to a question: add 'ask' and 'answer'", name), 0, name)
      end
    end
    if kind == "challenge" and step.knobs then
      host.fail("a challenge has no knobs: list its sizes in 'cases'", 0, "knobs")
    elseif kind == "compare" then
      step.a, step.b = check_racer(step.a, "racer a"), check_racer(step.b, "racer b")
    elseif kind == "challenge" then
      step.cases = schema.list(step.cases and step.cases[1] and step.cases or { {} }, "table|function", "cases")
      step.hints = schema.list(step.hints, "string", "hints")
      step.task = describe_task(step)
    end
    step.knobs, step.form, step.defined_at = list_knobs(step.knobs), kind, host.line()
    return schema.mark({}, "step", { fields = step })
  end
end

function words.pause(given)
  return schema.mark({}, "pause", {
    fields = schema.check(given, "pause", {
      at = "string|integer!",
      text = PROSE .. "!",
      nth = "integer",
      line = "integer|string",
      warp = "integer",
      plus = "integer",
      highlight = "table",
      point = "table",
    }),
  })
end

function words.claim(text, holds)
  return schema.mark({}, "claim", {
    text = schema.expect(text, "string", "a claim's wording"),
    holds = schema.expect(holds, "function", "a claim's test"),
  })
end

function words.goal(given)
  local goal = schema.check(given, "goal", {
    text = "string!",
    holds = "function!",
    feedback = "string",
    points = "number",
  })
  goal.points = math.max(goal.points or 1, 0)
  return schema.mark({}, "goal", goal)
end

for _, form in ipairs { "tabulate", "bars", "plot" } do
  words[form] = function(given)
    local fields = schema.check(given, form, {
      "table",
      title = "string!",
      remark = "string",
      columns = "table!",
      log_x = "boolean",
      log_y = "boolean",
    })
    return schema.mark({}, "figure", { form = form, fields = fields })
  end
end

function words.measure(given)
  local runner = schema.check(given, "measure", schema.merge(RUNNER, { run = "function!" }))
  return require("runs").measure(runner)
end

function words.recorded(name, where)
  return require("recordings").find(name, where)
end

function words.format(template, values)
  schema.expect(template, "string", "the text to format")
  return prose.fill(template, schema.expect(values or {}, "table", "the values"), 0)
end

function words.lesson(given)
  if type(given) == "table" and type(given.api) == "number" and given.api > API_VERSION then
    host.fail(
      string.format("this lesson needs version %s of the lesson API, and this warpstep has version %d: "
        .. "install a newer warpstep", given.api, API_VERSION),
      0,
      "api"
    )
  end
  local lesson = schema.check(given, "lesson", {
    "step",
    title = "string!",
    summary = "string",
    needs = "table",
    api = "integer",
    machine = RUNNER.machine,
    optimise = RUNNER.optimise,
    introductory = STEP.introductory,
  })
  prose.refuse_placeholders(lesson.title, "title")
  prose.refuse_placeholders(lesson.summary, "summary")
  if #lesson == 0 then
    host.fail("a lesson needs at least one step")
  end
  lesson.defined_at = host.line()
  lesson.needs, lesson.steps = schema.list(lesson.needs, "string", "needs"), {}
  local has_id = {}
  for i, step in ipairs(lesson) do
    local fields = schema.facts(step).fields
    if has_id[fields.id] then
      host.fail(string.format("two steps have the id '%s'", fields.id), fields.defined_at, "id")
    elseif fields.id then
      has_id[fields.id] = true
    end
    lesson.steps[i] = fields
  end
  return schema.mark({}, "lesson", { fields = lesson })
end

function words.from(name, ...)
  return schema.mark({}, "excerpt", {
    name = schema.expect(name, "string", "the lesson's id"),
    steps = schema.list({ ... }, "integer", "from"),
  })
end

--- A talk is played like a lesson, but all its steps are other lessons'.
function words.talk(given)
  local talk = schema.check(given, "talk", { "excerpt", title = "string!", summary = "string" })
  talk.borrowed, talk.defined_at = {}, host.line()
  for _, excerpt in ipairs(talk) do
    local facts = schema.demand(excerpt, "excerpt", "an item of a talk")
    for i = 1, math.max(#facts.steps, 1) do
      table.insert(talk.borrowed, { name = facts.name, step = facts.steps[i], line = facts.line })
    end
  end
  if #talk.borrowed == 0 or #talk.borrowed > MAX_TALK_STEPS then
    host.fail(string.format('a talk needs 1 to %d steps, such as: from("pcie", 1, 3)', MAX_TALK_STEPS))
  end
  return schema.mark({}, "lesson", { fields = talk })
end

---@param course table
local function place_lessons(course)
  local line, by_name = host.line(), {}
  for _, lesson in ipairs(course.lessons) do
    by_name[lesson.name] = lesson
  end
  for place, names in safe.pairs(course.places or {}) do
    schema.expect(place, "string", "a place", line)
    for _, name in ipairs(schema.list(schema.expect(names, "table", place, line), "string", place, line)) do
      local lesson = by_name[name] or host.fail(string.format("'%s' has a place, but is not in the course", name), line)
      if lesson.place then
        host.fail(string.format("'%s' has two places", name), line)
      end
      lesson.place = place
    end
  end
end

function words.course(given)
  local course = schema.check(given, "course", { "string|part", title = "string!", places = "table" })
  course.lessons, course.defined_at = {}, host.line()
  for _, item in ipairs(course) do
    local facts = schema.facts(item) or { fields = { item }, line = host.line() }
    for _, name in ipairs(facts.fields) do
      table.insert(course.lessons, { name = name, part = facts.fields.title, line = facts.line })
    end
  end
  place_lessons(course)
  return schema.mark({}, "course", { fields = course })
end

function words.part(given)
  return schema.mark({}, "part", { fields = schema.check(given, "part", { "string", title = "string!" }) })
end

---@return table
function api.globals()
  return safe.globals(words)
end

--- The fields of what a file returned, which must be a `kind`.
---@param returned any
---@param kind string
---@return table
function api.accept(returned, kind)
  local facts = schema.facts(returned, kind)
  if kind == "lesson" and schema.facts(returned, "course") then
    return host.fail("this is a course; name one of its lessons", 0, "course")
  elseif not facts then
    return host.fail(string.format("this file must end with: return %s { ... }", kind))
  end
  api.lesson = facts.fields
  return facts.fields
end

return api
