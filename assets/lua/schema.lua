-- Checks the tables that an author writes, so that every mistake is named at its line.

local safe = require "safe"

local schema = {}

local ARTICLES = {
  figure = "a tabulate, bars or plot { ... }",
  boolean = "true or false",
  ["function"] = "a function",
  integer = "a whole number",
  number = "a number",
  string = "a string",
  table = "a table",
}

--- What our constructors made: each object's kind and line. Kept apart from the objects
--- themselves, so that a lesson can neither forge nor damage it.
---@type table<table, table>
local facts = setmetatable({}, { __mode = "k" })

---@param object table
---@param kind string
---@param more? table
---@return table object
function schema.mark(object, kind, more)
  facts[object] = more or {}
  facts[object].kind, facts[object].line = kind, facts[object].line or host.line()
  return object
end

---@param value any
---@param kind? string
---@return table?
function schema.facts(value, kind)
  local found = facts[value]
  return found and (not kind or found.kind == kind) and found or nil
end

---@param value any
---@param kinds string  Such as "string|function".
---@return boolean
function schema.is(value, kinds)
  if kinds == type(value) then
    return true
  end
  for kind in string.gmatch(kinds, "%a+") do
    local is_whole = kind == "integer" and type(value) == "number" and math.tointeger(value)
    if type(value) == kind or is_whole or schema.facts(value, kind) then
      return true
    end
  end
  return false
end

---@param value any
---@param kinds string
---@param what string
---@param line? integer
---@param word? string
---@return any value
function schema.expect(value, kinds, what, line, word)
  if not schema.is(value, kinds) then
    local wanted = string.gsub(kinds, "(%a+)!?", function(kind)
      return ARTICLES[kind] or ("a " .. kind)
    end)
    local given = value == nil and "missing" or "a " .. (facts[value] or { kind = type(value) }).kind
    given = type(value) == "number" and value == value and tostring(value) or given
    wanted = string.gsub(wanted, "|", " or ")
    host.fail(string.format("%s must be %s, but is %s", what, wanted, given), line, word)
  end
  return value
end

--- Refuses a method that was called with a dot, and so did not get its owner as `self`.
---@param owner table
---@param self any
---@param owner_name string
---@param name string
function schema.called_on(owner, self, owner_name, name)
  if self ~= owner then
    host.fail(string.format("write %s:%s(...), with a colon", owner_name, name), 0, name)
  end
end

--- The facts of an object that must be of one of `kinds`.
---@param value any
---@param kinds string
---@param what string
---@param line? integer
---@return table
function schema.demand(value, kinds, what, line)
  return facts[schema.expect(value, kinds, what, line)]
end

---@param name any
---@param known string[]
---@param what string
---@param line? integer
---@return integer position
function schema.choose(name, known, what, line)
  for position, candidate in ipairs(known) do
    if candidate == name then
      return position
    end
  end
  schema.expect(name, "string", "the name of a " .. what, line)
  local hint = host.suggest(name, known)
  hint = hint ~= "" and hint or "; there are: " .. table.concat(known, ", ")
  return host.fail(string.format("there is no %s '%s'%s", what, name, hint), line, name)
end

---@param fields table<string|integer, string>
---@return string[]
local function names_of(fields)
  local names = {}
  for name in safe.pairs(fields) do
    names[#names + 1] = type(name) == "string" and name or nil
  end
  return names
end

--- Returns a checked copy. In `fields`, kinds that end in "!" are required, and field [1] gives the
--- kind of any list items.
---@param given any
---@param what string
---@param fields table<string|integer, string>
---@param line? integer
---@return table
function schema.check(given, what, fields, line)
  schema.expect(given, "table", what, line)
  local copy = {}
  for key, value in safe.pairs(given) do
    if type(key) == "string" then
      if not fields[key] then
        local hint = host.suggest(key, names_of(fields))
        host.fail(string.format("%s has no field '%s'%s", what, key, hint), line, key)
      end
      schema.expect(value, fields[key], "'" .. key .. "'", line, key)
    elseif fields[1] then
      schema.expect(value, fields[1], string.format("item %s of %s", key, what), line)
    else
      host.fail(what .. " takes only named fields, as in name = value", line)
    end
    copy[key] = value
  end
  local missing
  for name, kinds in next, fields do
    if string.sub(kinds, -1) == "!" and given[name] == nil and (not missing or name < missing) then
      missing = name
    end
  end
  if missing then
    host.fail(string.format("%s needs a field '%s'", what, missing), line)
  end
  return copy
end

---@param list any
---@param kinds string
---@param name string
---@param line? integer
---@return any[] copy
function schema.list(list, kinds, name, line)
  return schema.check(list or {}, "'" .. name .. "'", { kinds }, line)
end

--- The fields of all the tables; later ones win.
---@param ... table
---@return table
function schema.merge(...)
  local merged = {}
  for _, fields in ipairs { ... } do
    for key, value in next, fields do
      merged[key] = value
    end
  end
  return merged
end

return schema
