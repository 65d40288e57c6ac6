-- Marks one answer to a challenge: runs it on every case, and says which goals it meets.
--
-- The goals that a lesson states count only once the results are right and clean. Otherwise an
-- empty kernel would earn "no bank conflicts".

local prose = require "prose"
local runs = require "runs"
local safe = require "safe"
local schema = require "schema"

local challenge = {}

-- For one case: far above any sensible answer, and quick to reach in an endless loop.
local MAX_INSTRUCTIONS = 1000000
-- Floats may be summed in another order.
local TOLERANCE = 1e-4

---@class Mark
---@field text string
---@field points number
---@field met boolean
---@field feedback? string
---@field case? integer  The first on which it failed.
---@field cycle? integer
---@field has_stopped? string|false  The fault that ended that case.

local own_words = prose.own_words

---@param case table
---@return string
local function describe(case)
  local settings = {}
  for name, value in safe.pairs(case) do
    settings[#settings + 1] = name .. " = " .. tostring(value)
  end
  return table.concat(settings, ", ")
end

---@param got number
---@param wanted number
---@param tolerance number
---@return boolean
local function agrees(got, wanted, tolerance)
  return got == wanted or math.type(got) == "float" and math.abs(got - wanted) <= tolerance * (1 + math.abs(wanted))
end

---@param number number
---@return string
local function digits(number)
  return string.format(math.tointeger(number) and "%d" or "%.7g", number)
end

--- Says what is wrong with the arrays that a run left behind, if anything is.
---@param step table
---@param result table
---@return string?
local function wrong_result(step, result)
  local line = step.defined_at
  if result.fault or result.error then
    return result.fault or result.error
  end
  for name, wanted in safe.pairs(schema.expect(step.expect(result), "table", "what 'expect' returns", line)) do
    schema.expect(wanted, "function|table", "what is expected of '" .. name .. "'", line, "expect")
    local array = result.arrays[name]
    -- A Lua list counts from 1, but an array of the run, or a table filled like one, from 0.
    local first = type(wanted) == "table" and wanted[0] and 0 or 1
    for i = 0, array.count - 1 do
      local value = type(wanted) == "function" and wanted(i) or type(wanted) == "table" and wanted[i + first]
      if value and type(value) ~= "number" then
        schema.expect(value, "number", string.format("what is expected of %s[%d]", name, i), line, "expect")
      elseif value and not agrees(array[i], value, step.tolerance or TOLERANCE) then
        local values = { place = string.format("%s[%d]", name, i), got = digits(array[i]), right = digits(value) }
        return own_words("`{place}` is {got}, but should be {right}.", values)
      end
    end
  end
end

--- Whether a run ended well and left what another did, so that it needs no check of its own.
---@param result table
---@param other table
---@return boolean
local function ends_alike(result, other)
  for name, array in next, result.arrays do
    local twin = schema.facts(rawget(other.arrays, name))
    if not twin or twin.bytes ~= schema.demand(array, "array", name).bytes then
      return false
    end
  end
  return not (result.fault or result.error)
end

---@param step table
---@return Mark[]
local function list_marks(step)
  local marks = {
    { text = own_words("The results are right", {}), points = 1, met = true },
    { text = own_words("No races or memory errors", {}), points = 1, met = true },
  }
  for _, item in ipairs(step) do
    local facts = schema.facts(item, "goal")
    if facts then
      local text = prose.fill(facts.text, {}, facts.line)
      marks[#marks + 1] = { text = text, points = facts.points, met = true, goal = facts }
    end
  end
  return marks
end

---@param number integer
---@return integer
local function seed_of_case(number)
  return runs.changes.seed * 1000 + number
end

--- A case may be drawn from the seed, so that an answer cannot be written for the sizes on screen.
---@param step table
---@param number integer
---@return table
local function draw_case(step, number)
  local case = step.cases[number]
  if type(case) ~= "function" then
    return case
  end
  safe.restart(seed_of_case(number))
  return schema.expect(case(), "table", "what a case's function returns", step.defined_at)
end

--- Most goals are easy to meet if one thread does all the work, so a challenge can limit the time.
---@param step table
---@param result table
---@return string?
local function too_slow(step, result)
  local limit = step.max_cycles or math.huge
  if type(limit) == "function" then
    limit = schema.expect(limit(result), "number", "what 'max_cycles' returns", step.defined_at)
  end
  if result.cycles > limit then
    local values = { cycles = result.cycles, limit = math.floor(limit) }
    return own_words(
      "Counts only within {limit} cycles, and this takes {cycles}. Do all threads share the work?",
      values
    )
  end
end

--- The step as a runner of one case.
---@param step table
---@param code table
---@param case integer
---@param checking boolean  The sanitizer always sees unoptimised code.
---@return table
local function runner(step, code, case, checking)
  return schema.merge(step, {
    run = function(gpu, knobs)
      step.run(gpu, knobs, code)
    end,
    seed = seed_of_case(case),
    max_instructions = MAX_INSTRUCTIONS,
    may_fail = true,
    sanitize = checking,
  }, checking and { optimise = false } or {})
end

---@param step table
---@param code table
---@param number integer
---@param marks Mark[]
local function mark_case(step, code, number, marks)
  local case = draw_case(step, number)
  local function fail(mark, feedback, cycle)
    if mark.met then
      mark.met, mark.case, mark.cycle, mark.feedback = false, number, cycle, feedback
      if feedback and next(case) then
        mark.feedback = own_words("With {case}: {feedback}", { case = describe(case), feedback = feedback })
      end
    end
  end

  local checked = runs.simulate(runner(step, code, number, true), case, step.defined_at)
  local finding, wrong = checked.findings[1], wrong_result(step, checked)
  if finding or checked.fault then
    fail(marks[2], finding and finding.message or checked.fault, finding and finding.cycle or checked.cycles)
  end
  local timed = not wrong and runs.simulate(runner(step, code, number, false), case, step.defined_at)
  if timed and not ends_alike(timed, checked) then
    wrong = wrong_result(step, timed)
  end
  if wrong then
    marks[1].has_stopped = checked.fault or timed and timed.fault
    return fail(marks[1], wrong, checked.cycles)
  end
  runs.add_values(step, timed --[[@as table]])
  local slowness = too_slow(step, timed --[[@as table]])
  for _, mark in ipairs(marks) do
    local goal = rawget(mark, "goal")
    if goal and not goal.holds(timed) then
      fail(mark, goal.feedback and prose.fill(goal.feedback, timed --[[@as table]], goal.line))
    elseif goal and slowness then
      fail(mark, slowness)
    elseif goal and goal.feedback then
      prose.mention(goal.feedback)
    end
  end
end

--- Marks the answer, and shows the case that best explains the marks.
---@param step table
---@return table result, table marked
function challenge.run(step)
  local code = runs.changes.use_solution and step.solution or step.starter
  local marks = list_marks(step)
  for number = 1, #step.cases do
    if marks[1].met then
      mark_case(step, code, number, marks)
    end
  end

  local is_sound, failure = marks[1].met and marks[2].met, not marks[2].met and marks[2] or nil
  failure = marks[1].has_stopped and marks[1] or failure
  for i, mark in ipairs(marks) do
    failure = failure or not mark.met and mark or nil
    if i > 2 and not is_sound then
      mark.met, mark.feedback = false, own_words("Counts once the results are right and clean.", {})
    end
  end
  local number = failure and failure.case or 1
  local result = runs.simulate(runner(step, code, number, not is_sound), draw_case(step, number), step.defined_at, true)

  local hints = {}
  for i, hint in ipairs(step.hints) do
    hints[i] = prose.fill(hint, {}, step.defined_at)
  end
  local solution = schema.demand(step.solution, "code", "the solution")
  return result, { goals = marks, hints = hints, cycle = failure and failure.cycle, solution = solution }
end

return challenge
