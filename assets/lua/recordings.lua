-- What a real H100 did, for lessons to show beside the simulator's figures.

local safe = require "safe"
local schema = require "schema"

local recordings = {}

local NAMES = { "counters", "latency", "mechanisms", "transfers" }

---@param name string
---@return string
local function file_of(name)
  return name == "mechanisms" and "mechanisms/h100/counters" or "h100/" .. name
end

---@param text string  Tab-separated, with the columns' names in the first line.
---@return table<string, string|number>[]
local function parse(text)
  local rows, names = {}, nil
  for line in string.gmatch(text, "[^\n]+") do
    local cells = {}
    for cell in string.gmatch(line, "[^\t]+") do
      cells[#cells + 1] = tonumber(cell) or cell
    end
    if names then
      local row = {}
      for i, name in ipairs(names) do
        row[name] = cells[i]
      end
      rows[#rows + 1] = safe.strict(row, "this recording has no column '%s'")
    end
    names = names or cells
  end
  return rows
end

--- The rows whose columns have the values in `where`.
---@param name string
---@param where? table
---@return table[]
function recordings.find(name, where)
  schema.choose(name, NAMES, "recording")
  schema.expect(where, "nil|table", "what the rows must hold")
  local found = {}
  for _, row in ipairs(parse(host.recording(file_of(name)))) do
    local matches = true
    for column, value in safe.pairs(where or {}) do
      matches = matches and row[column] == value
    end
    found[#found + 1] = matches and row or nil
  end
  if #found == 0 then
    host.fail(string.format("no row of the recording '%s' has these values", name))
  end
  return found
end

return recordings
