-- Tables, bars and plots, and a lesson's own drawings, in the plain form that C reads.

local prose = require "prose"
local safe = require "safe"
local schema = require "schema"

local figures = {}

local MAX_COLUMNS = 8
local MAX_ROWS = 512
local CANVAS_WIDTH, CANVAS_HEIGHT = 78, 40

--- A cell is a number, a string, or { number, "how to show it" }.
local function plain_cell(cell, values, line)
  if type(cell) == "number" then
    return { value = cell, text = prose.fill("{value}", { value = cell }, line) }
  elseif type(cell) == "string" then
    return { text = prose.fill(cell, values, line) }
  end
  local value = schema.expect(cell[1], "number", "a cell's value", line)
  local template = schema.expect(cell[2], "string", "a cell's text", line)
  return { value = value, text = prose.fill(template, { value = value }, line) }
end

---@param figure table
---@param values table
---@param blamed integer
---@return table
function figures.plain(figure, values, blamed)
  local facts = schema.demand(figure, "figure", "what 'figure' returns", blamed)
  local fields, line = facts.fields, facts.line
  local plain = { form = facts.form, log_x = fields.log_x, log_y = fields.log_y, columns = {}, rows = {} }
  plain.title = prose.fill(fields.title, values, line)
  plain.remark = fields.remark and prose.fill(fields.remark, values, line)
  for i, column in ipairs(schema.list(fields.columns, "string", "columns", line)) do
    plain.columns[i] = prose.fill(column, values, line)
  end
  if #plain.columns < 2 or #plain.columns > MAX_COLUMNS or #fields == 0 or #fields > MAX_ROWS then
    host.fail(string.format("a figure has 2 to %d columns and 1 to %d rows", MAX_COLUMNS, MAX_ROWS), line)
  end
  for i, given in ipairs(fields) do
    local row = schema.check(given, "row " .. i, { "number|string|table", marked = "boolean" }, line)
    if #row ~= #plain.columns then
      host.fail(string.format("row %d has %d cells for %d columns", i, #row, #plain.columns), line)
    end
    plain.rows[i] = { marked = row.marked, cells = {} }
    for column, cell in ipairs(row) do
      plain.rows[i].cells[column] = plain_cell(cell, values, line)
    end
  end
  return plain
end

--- Lets `draw` paint one moment, and returns its strokes. A picture `moves` if it looks at `now`.
---@param draw fun(canvas: table, values: table, now: table)
---@param values table
---@param now table
---@return table
function figures.drawing(draw, values, now)
  local drawing = { width = CANVAS_WIDTH, height = 1, most_rows = CANVAS_HEIGHT, strokes = {} }
  local canvas, roles = { width = CANVAS_WIDTH }, host.names("roles")
  local watched = setmetatable({}, {
    __index = function(_, key)
      drawing.moves = true
      return now[key]
    end,
  })

  function canvas.text(self, row, column, text, role)
    schema.called_on(canvas, self, "canvas", "text")
    schema.expect(row, "integer", "the row")
    schema.expect(column, "integer", "the column")
    if row < 0 or row >= CANVAS_HEIGHT or column < 0 or column >= CANVAS_WIDTH then
      host.fail(string.format("a drawing has rows 0 to %d and columns 0 to %d", CANVAS_HEIGHT - 1, CANVAS_WIDTH - 1))
    end
    schema.expect(text, "string|number", "what is drawn")
    drawing.height = math.max(drawing.height, row + 1)
    table.insert(drawing.strokes, {
      row = row,
      column = column,
      text = type(text) == "number" and prose.number(text) or host.translate(text, true),
      role = schema.choose(role or "text", roles, "role") - 1,
    })
  end

  draw(safe.strict(canvas, "a canvas has no '%s'"), values, watched)
  return drawing
end

return figures
