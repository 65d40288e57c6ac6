-- Turns a lesson's text into what is shown: reflowed, translated, and with the run's figures in
-- place of {name}, {name:format} and {name|one|many}.

local safe = require "safe"

local prose = {}

-- Several screens' worth, and short enough that no pattern below can take long.
local MAX_TEXT = 8000

--- As many digits as a reader can use: 4, 0.25, 7.8, 124, 12,500.
---@param value number
---@return string
function prose.number(value)
  return host.format_quantity(value, "plain")
end

--- What may follow the colon in {name:format}.
---@type table<string, fun(value: number): string>
local FORMATS = {}
for _, quantity in ipairs { "bytes", "time" } do
  FORMATS[quantity] = function(value)
    return host.format_quantity(value, quantity)
  end
end
for decimals = 0, 3 do
  FORMATS[tostring(decimals)] = function(value)
    return host.format_decimal(value, decimals)
  end
end

--- Follows a path such as "a.launches.1.cycles".
---@param values table
---@param path string
---@param line integer
---@return any
function prose.look_up(values, path, line)
  local value = values
  for name in string.gmatch(path, "[^.]+") do
    local holder = type(value) == "table" and value or {}
    local index = math.tointeger(tonumber(name))
    value = index and holder[index] or rawget(holder, name)
    if value == nil then
      local names = {}
      for _, key in ipairs(safe.keys(holder)) do
        names[#names + 1] = tostring(key)
      end
      local racer = rawget(holder, "a")
      local hint = type(racer) == "table" and rawget(racer, name) ~= nil
        and "; in a race, write a." .. path .. " or b." .. path
      hint = name == "r" and "; leave out the 'r.'" or hint
      host.fail(string.format("there is no figure '%s'%s", path, hint or host.suggest(name, names)), line, path)
    end
  end
  return value
end

---@param value any
---@param style string  "", ":format" or "|one|many".
---@param complain fun(message: string)
---@return string
local function show(value, style, complain)
  if type(value) == "string" or type(value) == "boolean" then
    return value == true and host.phrase("on") or value == false and host.phrase("off") or host.translate(value, true)
  elseif type(value) ~= "number" then
    complain("is a " .. type(value) .. ", not a number or a string")
  elseif value ~= value or math.abs(value) == math.huge then
    return "?"
  end
  local one, many = string.match(style, "^|([^|]*)|([^|]*)$")
  if one then
    return prose.number(value) .. " " .. (value == 1 and one or many)
  end
  local format = style == "" and prose.number or FORMATS[string.sub(style, 2)]
  if not format then
    complain("has an unknown format; there are :0 to :3 (decimals), :bytes, :time and |one|many")
  end
  return format(value)
end

--- Text that was pasted from a page is often indented with non-breaking spaces.
---@param line string
---@return string
local function trimmed(line)
  local plain = string.gsub(line, "\u{a0}", "  ")
  local first, last = string.find(plain, "%S.*")
  while last and string.find(plain, "^%s", last) do
    last = last - 1
  end
  return first and string.gsub(string.sub(line, first, last), "\t", " ") or ""
end

--- Lines are joined; an empty line, or one that starts with "- ", starts a new one.
---@param text string
---@return string
local function reflow(text)
  local lines, is_open = {}, false
  for line in string.gmatch(text .. "\n", "([^\n]*)\n") do
    line = trimmed(line)
    if line ~= "" and is_open and string.sub(line, 1, 2) ~= "- " then
      lines[#lines] = lines[#lines] .. " " .. line
    elseif line ~= "" then
      lines[#lines + 1] = line
    end
    is_open = line ~= ""
  end
  return table.concat(lines, "\n")
end

--- Whether braces that are no placeholder were meant as one, or belong to C or to a set.
---@param inside string
---@param values table
---@param is_code boolean
---@return boolean
local function looks_like_placeholder(inside, values, is_code)
  for name in string.gmatch(inside, "[%a_][%w_]*") do
    if rawget(values, name) ~= nil then
      return not string.find(inside, is_code and "[;,=]" or ";")
    end
  end
  return not is_code and string.find(inside, "%a") ~= nil and not string.find(inside, "[;,]")
end

--- Titles are shown before anything has run.
---@param text? string
---@param field string
function prose.refuse_placeholders(text, field)
  local placeholder = text and #text <= MAX_TEXT and string.match(text, "{[%a_][^{} ]*}")
  if placeholder then
    host.fail(string.format("a %s is shown as it is written, so it cannot hold %s", field, placeholder), 0, placeholder)
  end
end

--- Fills in the placeholders, and nothing else.
---@param template string
---@param values table
---@param line integer
---@return string
function prose.interpolate(template, values, line)
  return (string.gsub(template, "(){([^{}]*)(}?)", function(place, inside, closing)
    local is_code = select(2, string.gsub(string.sub(template, 1, place), "`", "")) % 2 == 1
    local path, style = string.match(inside, "^([%a_][%w_.]*)(.*)$")
    if closing == "" then
      return path and not is_code and host.fail(string.format("{%s has no closing }", path), line, "{" .. path) or nil
    elseif not path or style ~= "" and not string.find(style, "^[:|]") then
      return looks_like_placeholder(inside, values, is_code) and host.fail(
        string.format("{%s} cannot be filled in: braces hold just one figure's name, as in {cycles}; "
          .. "work out others in the step's 'values'", inside), line, "{" .. inside) or nil
    end
    local value = prose.look_up(values, path, line)
    local shown = show(value, style, function(complaint)
      host.fail(string.format("{%s%s} %s", path, style, complaint), line, path)
    end)
    -- In `code` a comma would part two arguments.
    return type(value) == "number" and is_code and string.gsub(shown, ",", "") or shown
  end))
end

--- What `format` has already filled in and translated, so that it passes through untouched.
---@type table<string, boolean>
local finished = {}

---@param template string
---@param values table
---@param line integer
---@return string
function prose.fill(template, values, line)
  if #template > MAX_TEXT then
    host.fail(string.format("a text may be at most %d bytes long", MAX_TEXT), line)
  elseif finished[template] then
    return template
  end
  local text = prose.interpolate(host.translate(reflow(template)), values, line)
  finished[text] = text ~= template or nil
  return text
end

--- A sentence of warpstep's own, which is translated by the interface's catalogue.
---@param english string
---@param values table
---@return string
function prose.own_words(english, values)
  return prose.interpolate(host.phrase(english), values, 0)
end

--- Has a text listed if it lacks a translation, although this run does not show it.
---@param template string
function prose.mention(template)
  if #template <= MAX_TEXT and not finished[template] then
    host.translate(reflow(template))
  end
end

return prose
