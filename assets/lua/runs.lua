-- Runs a lesson's run function on the simulator, and dresses what comes back as a result.

local api = require "api"
local recorder = require "recorder"
local safe = require "safe"
local schema = require "schema"

local runs = {}

--- What the student has changed about the step being staged.
---@type { flip_optimiser: boolean, edited_code?: string, use_solution?: boolean, seed: integer, code?: table }
runs.changes = { flip_optimiser = false, seed = 0 }

local function setting(value, knobs)
  if type(value) == "function" then
    return value(knobs)
  end
  return value
end

---@param code table
---@param line integer
---@return table
local function compiler_input(code, line)
  local input = { text = code.text, file = code.file, line = code.line, defines = {} }
  for name, value in safe.pairs(code.defines) do
    schema.expect(value, "number|string|boolean", string.format("the define '%s'", name), line)
    table.insert(input.defines, name .. "=" .. tostring(value == true and 1 or value or 0))
  end
  -- An edit replaces the step's code wherever the step uses it, whatever the defines.
  local changes = runs.changes
  changes.code = changes.code or code
  if code.text == changes.code.text and code.file == changes.code.file then
    input.edited = changes.edited_code
  end
  return input
end

--- A buffer without a name takes a parameter's, which an edit may change. The screen follows the
--- edit, but the lesson must still find the buffer under the `key` that its own code gives it.
---@param script table
local function keep_names(script)
  local edited, names = script.code and script.code.edited, nil
  for i, buffer in ipairs(edited and script.buffers or {}) do
    if not buffer.name then
      script.code.edited = nil
      names = names or host.buffer_names(script)
      buffer.key, script.code.edited = names[i], edited
    end
  end
end

--- What each result was recorded from.
---@type table<table, table>
local scripts = setmetatable({}, { __mode = "k" })

--- Turns the `buffers` that C has read, at some moment of the run that gave `result`, into `arrays`.
---@param moment table
---@param result? table
---@return table moment
function runs.name_arrays(moment, result)
  moment.arrays = safe.strict({}, "this run has no readable array '%s'")
  for i, buffer in ipairs(moment.buffers or {}) do
    if buffer.bytes then
      local given = scripts[result].buffers[i]
      moment.arrays[given.key or buffer.name] = recorder.unpacked(given.element, buffer.bytes)
    end
  end
  moment.buffers = nil
  return moment
end

---@param result table
---@param script table
local function dress(result, script)
  scripts[result], result.inputs = script, safe.strict({}, "this run has no readable array '%s'")
  for i, buffer in ipairs(result.buffers or {}) do
    if buffer.bytes then
      local given = script.buffers[i]
      local bytes = given.bytes or string.rep("\0", #buffer.bytes)
      result.inputs[given.key or buffer.name] = recorder.unpacked(given.element, bytes)
    end
  end
  runs.name_arrays(result, result)
  safe.strict(result.machine, "a machine has no field '%s'")
  for _, list in ipairs { "launches", "transfers", "findings" } do
    result[list] = result[list] or {}
    for _, item in ipairs(result[list]) do
      safe.strict(item, "there is no figure '%s'")
    end
  end
end

--- The number of the first line of the run's code that holds `line`, unless it is a number already.
---@param result table
---@param line integer|string
---@param blamed? integer
---@return integer
function runs.line_number(result, line, blamed)
  if type(line) ~= "string" then
    return schema.expect(line, "integer", "a line", blamed)
  end
  local position = #line <= 200 and string.find(result.source, line, 1, true)
  if not position then
    return runs.changes.edited_code and 0
      or host.fail(string.format("no line of the code holds '%s'", line), blamed, line)
  end
  return select(2, string.gsub(string.sub(result.source, 1, position), "\n", "")) + 1
end

--- Runs `runner.run` with these knob values. A shown run is kept for the player.
---@param runner table
---@param knobs table<string, any>
---@param line integer
---@param shown? boolean
---@return table result
function runs.simulate(runner, knobs, line, shown)
  knobs = safe.strict(schema.merge(knobs), "there is no knob '%s'")
  local gpu, script = recorder.new()
  safe.restart(runner.seed)
  schema.expect(runner.run, "function", "'run'", line)(gpu, knobs)

  local optimise = setting(runner.optimise == nil and api.lesson.optimise or runner.optimise, knobs)
  script.optimise = (optimise and true or false) ~= runs.changes.flip_optimiser
  script.machine = setting(runner.machine or api.lesson.machine, knobs) or "classroom"
  script.machine_line = runner.machine and line or api.lesson.defined_at
  script.code = script.code and compiler_input(script.code, line)
  script.max_registers, script.max_instructions = setting(runner.max_registers, knobs), runner.max_instructions
  script.launch_cost = runner.launch_cost or runner.launch_cost == nil and script.has_host_side
  script.may_fail = runner.may_fail or shown and runs.changes.edited_code ~= nil
  script.sanitize, script.line, script.shown = runner.sanitize, line, shown

  keep_names(script)
  local result = host.simulate(script)
  dress(result, script)
  local lines, nothing = result.lines, result.nothing
  result.lines, result.nothing = nil, nil
  function result.line(self, which)
    schema.called_on(result, self, "r", "line")
    return safe.strict(lines[runs.line_number(result, which)] or nothing, "there is no counter '%s'")
  end
  for name, value in next, knobs do
    result[name] = value
  end
  return safe.strict(result, "a run has no figure '%s'")
end

--- Adds what the step's `values` function returns to `result`.
---@param step table
---@param result table
---@return table result
function runs.add_values(step, result)
  local more = step.values and step.values(result) or {}
  for name, value in next, schema.expect(more, "table", "what 'values' returns", step.defined_at) do
    result[name] = value
  end
  return result
end

---@param runner table
---@return table result
function runs.measure(runner)
  return runs.simulate(runner, runner.knobs or {}, host.line())
end

return runs
