-- Opens one step: runs its code for one setting of the knobs, and resolves all that depends on the
-- results into a plain table, which lesson/stage.c reads.

local api = require "api"
local figures = require "figures"
local prose = require "prose"
local runs = require "runs"
local safe = require "safe"
local schema = require "schema"

local stage = {}

local MAX_VIEWS = 6
local POINT_FIELDS = {
  label = "string|function!",
  lane = "integer",
  warp = "integer",
  bank = "integer",
  sector = "integer",
  cell = "integer",
  line = "integer|string",
  copy = "integer",
  launch = "integer",
  array = "string",
  racer = "string",
}
local POINT_KINDS = { "lane", "warp", "bank", "sector", "cell", "line", "copy", "launch" }
local COUNTED_FROM_ONE = { copy = true, launch = true }

---@class Context
---@field step table
---@field values table  What placeholders and the step's functions see.
---@field first? table  The first racer's result.
---@field line integer
---@field marked? table  Of a challenge.

---@param context Context
---@param text? string|function
---@param line? integer
---@return string? filled, string? template
local function say(context, text, line)
  line = line or context.line
  if type(text) == "function" then
    text = schema.expect(text(context.values), "nil|string", "what a text function returns", line)
  end
  return text and prose.fill(text, context.values, line), text
end

---@param context Context
---@param which? integer|string
---@param line integer
---@return integer?
local function code_line(context, which, line)
  return which and runs.line_number(context.first or { source = "" }, which, line)
end

local function mask(list, name, line)
  local bits = 0
  for _, number in ipairs(schema.list(list, "integer", name, line)) do
    if number < 0 or number > 63 then
      host.fail(string.format("%s are numbered from 0 to at most 63", name), line, name)
    end
    bits = bits | 1 << number
  end
  return bits
end

local function highlights(context, given, line)
  given = schema.check(given or {}, "highlight", { lanes = "table", banks = "table", lines = "table" }, line)
  local lines = {}
  for i, which in ipairs(schema.list(given.lines, "integer|string", "lines", line)) do
    lines[i] = { number = code_line(context, which, line) }
  end
  return { lanes = mask(given.lanes, "lanes", line), banks = mask(given.banks, "banks", line), lines = lines }
end

---@param given table
---@param line integer
---@return string
local function point_kind(given, line)
  local found = {}
  for _, kind in ipairs(POINT_KINDS) do
    found[#found + 1] = given[kind] and kind or nil
  end
  if #found ~= 1 then
    host.fail("point needs exactly one of: " .. table.concat(POINT_KINDS, ", "), line, found[2] or "point")
  elseif (found[1] == "cell") ~= (given.array ~= nil) then
    host.fail("point needs 'array' and 'cell' together, as in array = \"tile\", cell = 4", line, "point")
  end
  return found[1]
end

--- Nil where nothing is pointed at, which a label's function may decide for a setting of the knobs.
---@param context Context
---@param given? table
---@param line integer
---@return table?
local function point(context, given, line)
  if not given then
    return nil
  end
  given = schema.check(given, "point", POINT_FIELDS, line)
  if not context.first then
    host.fail("a step that points needs a 'run' function", line, "point")
  elseif given.racer and context.step.form ~= "compare" then
    host.fail("only a comparison has a racer to point at", line, "racer")
  end
  local kind, racer = point_kind(given, line), schema.choose(given.racer or "a", { "a", "b" }, "racer", line)
  local result = racer == 2 and context.values.b or context.first --[[@as table]]
  local number = kind == "line" and runs.line_number(result, given.line, line) or given[kind]
  local least = COUNTED_FROM_ONE[kind] and 1 or 0
  if kind ~= "line" and number < least then
    host.fail(string.format("'%s' counts from %d", kind, least), line, kind)
  end
  local label = say(context, given.label, line)
  return label and { kind = kind, number = number, array = given.array, racer = racer - 1, label = label }
end

local function view_names(list, name, line)
  list = schema.list(list, "string", name, line)
  for _, view in ipairs(list) do
    schema.choose(view, host.names("views"), "view", line)
  end
  if #list > MAX_VIEWS then
    host.fail(string.format("'%s' may name at most %d views", name, MAX_VIEWS), line, name)
  end
  return list
end

---@param context Context
---@param plain table
local function choose_views(context, plain)
  local step, line = context.step, context.line
  local usual = (step.figure or step.draw or not context.first) and {}
    or step.form == "compare" and { "progress" }
    or { "source", "lanes" }
  plain.views = view_names(step.show or usual, "show", line)
  plain.more_views = view_names(step.more, "more", line)
  if not context.first and #plain.views + #plain.more_views > 0 then
    host.fail("a step that shows views needs a 'run' function", line, step.show and "show" or "more")
  end
  plain.main_view = step.main and plain.views[schema.choose(step.main, plain.views, "shown view", line)]
    or plain.views[plain.views[1] == "source" and #plain.views > 1 and 2 or 1]
end

---@param context Context
---@return table?
local function question(context)
  local step, line = context.step, context.line
  if not step.ask then
    return nil
  end
  local answer = step.answer
  if type(answer) == "function" then
    answer = answer(context.values)
  elseif type(answer) == "string" then
    answer = prose.look_up(context.values, answer, line)
  end
  schema.expect(answer, step.choices and "integer" or "number", "the answer", line, "answer")

  local plain = { ask = (say(context, step.ask)), answer = answer, choices = {} }
  for i, choice in ipairs(schema.list(step.choices, "string", "choices", line)) do
    plain.choices[i] = say(context, choice)
  end
  if step.choices then
    plain.answer, plain.text = answer - 1, plain.choices[answer]
      or host.fail(string.format("the answer is choice %d of %d", answer, #plain.choices), line, "answer")
  else
    plain.tolerance = step.tolerance or math.tointeger(answer) and 0 or 0.15
    plain.text = prose.fill(step.unit or "{value}", { value = answer }, line)
  end
  return plain
end

---@param context Context
---@param facts table
---@return table
local function pause(context, facts)
  local fields, line = facts.fields, facts.line
  if not context.first then
    host.fail("a step that pauses needs a 'run' function", line)
  end
  local is_event = type(fields.at) == "string"
  local text, wording = say(context, fields.text, line)
  return {
    event = is_event and schema.choose(fields.at, host.names("events"), "event", line) - 1 or nil,
    plus = (is_event and 0 or fields.at) + (fields.plus or 0),
    defined_at = line,
    nth = fields.nth,
    warp = fields.warp,
    line = code_line(context, fields.line, line),
    text = text,
    wording = wording,
    highlights = highlights(context, fields.highlight or context.step.highlight, line),
    point = point(context, fields.point, line),
  }
end

---@param step table
---@param knobs table
---@return Context context, string[] labels
local function run(step, knobs)
  local context, labels = { step = step, line = step.defined_at, values = schema.merge(knobs) }, {}
  local values = context.values
  if step.form == "compare" then
    for _, name in ipairs { "a", "b" } do
      local racer = step[name]
      local own_knobs = schema.merge(knobs, racer.knobs or {})
      values[name] = runs.simulate(schema.merge(step, racer), own_knobs, context.line, true)
      table.insert(labels, prose.fill(racer.label, values[name], context.line))
    end
    context.first, values.machine = values.a, values.a.machine
    values.speedup = values.a.microseconds / values.b.microseconds
    safe.strict(values, "a comparison has no figure '%s'")
  elseif step.form == "challenge" then
    context.first, context.marked = require("challenge").run(step)
    context.values = context.first
  elseif step.run then
    context.first = runs.simulate(step, knobs, context.line, true)
    context.values = context.first
  else
    safe.strict(values, "this step has no run, and no knob '%s'")
  end
  runs.add_values(step, context.values)
  return context, labels
end

---@param number integer
---@param options { knobs: integer[], flip_optimiser: boolean, edited_code?: string, seed: integer }
---@return table
function stage.open(number, options)
  local step, knobs = api.lesson.steps[number], {}
  for i, knob in ipairs(step.knobs) do
    knobs[knob.name] = knob.values[options.knobs[i] % #knob.values + 1]
  end
  runs.changes = options
  safe.restart()
  local context, labels = run(step, knobs)

  local plain = { labels = labels, pauses = {}, broken_claims = {}, lane = step.lane, challenge = context.marked }
  choose_views(context, plain)
  plain.instructions, plain.line = step.instructions, code_line(context, step.line, context.line)
  plain.introductory = step.introductory == nil and api.lesson.introductory or step.introductory
  if step.start_at then
    plain.start = { event = schema.choose(step.start_at, host.names("events"), "event", context.line) - 1 }
  end
  plain.highlights = highlights(context, step.highlight, context.line)
  plain.point = point(context, step.point, context.line)
  plain.text, plain.text_wording = say(context, step.text)
  plain.after, plain.after_wording = say(context, step.after or step.why)
  plain.has_varying_words = type(step.text) == "function" or type(step.after or step.why) == "function"
  plain.notes, plain.question = say(context, step.notes), question(context)
  plain.reveal = step.reveal
  plain.draw = step.draw and function(moment)
    local now = safe.strict(runs.name_arrays(moment, context.first), "this moment has no '%s'")
    safe.restart()
    return figures.drawing(step.draw, context.values, now)
  end
  if step.figure then
    local figure = type(step.figure) == "function" and step.figure(context.values) or step.figure
    plain.figure = figures.plain(figure, context.values, context.line)
  end
  for _, item in ipairs(step) do
    local facts = schema.facts(item) --[[@as table]]
    if facts.kind == "pause" then
      table.insert(plain.pauses, pause(context, facts))
      plain.has_varying_words = plain.has_varying_words or type(facts.fields.text) == "function"
    elseif facts.kind == "claim" and not facts.holds(context.values) then
      table.insert(plain.broken_claims, { text = facts.text, line = facts.line })
    end
  end
  local is_changed = options.edited_code or options.flip_optimiser
  if is_changed and #plain.broken_claims > 0 and context.first and not context.marked then
    local results = step.form == "compare" and { context.values.a, context.values.b } or { context.first }
    require("account").replace_prose(plain, results, options.edited_code ~= nil)
  end
  return plain
end

return stage
