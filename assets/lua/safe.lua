-- What a stranger's Lua file may use.
--
-- The list is short on purpose. Besides files and processes, it leaves out whatever can hang inside
-- one C call, where no budget is checked (patterns, table.move), whatever can catch or outlive the
-- error that stops a file (pcall, metatables), and whatever differs from run to run (addresses, the
-- order of next, the pivots of table.sort).

local safe = {}

local MAX_STRING = 1 << 20
local MAX_TABLE_DEPTH = 4
-- Printing a digit, sorting a key or joining an item takes about as long as this many instructions.
local WORK_PER_ITEM = 10
local MAX_DIGITS = 400

---@param source table
---@param names string
---@return table
local function pick(source, names)
  local picked = {}
  for name in string.gmatch(names, "%S+") do
    picked[name] = source[name]
  end
  return picked
end

--- Numbers in order, then strings in order.
---@param table_ table
---@return (string|number)[]
function safe.keys(table_)
  local numbers, strings = {}, {}
  for key in next, table_ do
    local list = type(key) == "number" and numbers or type(key) == "string" and strings
    if not list then
      host.fail("a table's keys must be strings or numbers, so that they have an order")
    end
    list[#list + 1] = key
  end
  host.spend(WORK_PER_ITEM * (#numbers + #strings))
  table.sort(numbers)
  table.sort(strings)
  return table.move(strings, 1, #strings, #numbers + 1, numbers)
end

---@param table_ table
---@return function
function safe.pairs(table_)
  if type(table_) ~= "table" then
    host.fail("pairs needs a table, not a " .. type(table_))
  end
  local keys, position = safe.keys(table_), 0
  return function()
    position = position + 1
    return keys[position], rawget(table_, keys[position])
  end
end

--- A merge sort: ties keep their order.
---@param list any[]
---@param before? fun(a: any, b: any): boolean
local function sort(list, before)
  if #list < 2 then
    return
  end
  local left = table.move(list, 1, #list // 2, 1, {})
  local right = table.move(list, #left + 1, #list, 1, {})
  sort(left, before)
  sort(right, before)
  local l, r = 1, 1
  for i = 1, #list do
    local from_right = l > #left
    if not from_right and r <= #right then
      from_right = before and before(right[r], left[l]) or not before and right[r] < left[l]
    end
    if from_right then
      list[i], r = right[r], r + 1
    else
      list[i], l = left[l], l + 1
    end
  end
end

--- Counts what a C function will do before it does it.
---@param operation function
---@param work_of fun(...): integer
---@return function
local function metered(operation, work_of)
  return function(...)
    host.spend(work_of(...))
    return operation(...)
  end
end

--- A table with holes can claim any length, and the C functions would walk all of it.
---@param value any
---@return integer
local function length_of(value)
  return (type(value) == "table" or type(value) == "string") and #value or 0
end

---@param list any
---@param position any
---@return integer
local function items_after(list, position)
  return length_of(list) - (math.tointeger(position) or length_of(list))
end

---@param list any
---@param first any
---@param last any
---@return integer
local function items_between(list, first, last)
  return (math.tointeger(last) or length_of(list)) - (math.tointeger(first) or 1)
end

---@param value any
---@return any
local function without_address(value)
  return (type(value) == "table" or type(value) == "function") and type(value) or value
end

local strings = pick(string, "byte char len lower reverse sub upper")

function strings.rep(text, times, separator)
  if times > MAX_STRING or (#text + #(separator or "")) * times > MAX_STRING then
    host.fail("a repeated string may be at most 1 MiB long")
  end
  return string.rep(text, times, separator)
end

function strings.format(format, ...)
  for conversion in string.gmatch(format, "%%[-+ #%d.]*(.?)") do
    if conversion == "p" then
      host.fail("%p is not available, since addresses differ from run to run")
    end
  end
  local values = table.pack(...)
  for i = 1, values.n do
    values[i] = without_address(values[i])
  end
  local text = string.format(format, table.unpack(values, 1, values.n))
  host.spend(WORK_PER_ITEM * math.min(#text, MAX_DIGITS * values.n))
  return text
end

-- Methods on strings go through this metatable, whatever the globals say. Our own modules
-- therefore write string.gsub(text, ...), never text:gsub(...).
getmetatable("").__index = strings

--- Makes reading a missing key an error that suggests the nearest one.
---@param table_ table
---@param complaint string  With %s for the key.
---@return table
function safe.strict(table_, complaint)
  return setmetatable(table_, {
    __index = function(_, key)
      if type(key) == "string" then
        local names = {}
        for _, name in ipairs(safe.keys(table_)) do
          names[#names + 1] = tostring(name)
        end
        host.fail(string.format(complaint, key) .. host.suggest(key, names), 0, key)
      end
    end,
  })
end

--- Random numbers start afresh, so that they never depend on what ran before.
---@param seed? integer
function safe.restart(seed)
  math.randomseed(seed or 0)
end

---@param extra? table<string, function>
---@return table
function safe.globals(extra)
  local globals = pick(_G, "assert error ipairs select type")
  globals.pairs = safe.pairs
  globals.tostring = function(value)
    return tostring(without_address(value))
  end
  globals.string = pick(strings, table.concat(safe.keys(strings), " "))
  globals.utf8 = pick(utf8, "char codepoint codes len offset")
  globals.math = pick(math, [[abs acos asin atan ceil cos exp floor fmod huge log max maxinteger min
    mininteger modf pi random sin sqrt tan tointeger type]])
  globals.table = pick(table, "pack")
  globals.table.concat = metered(table.concat, function(list, _, first, last)
    return WORK_PER_ITEM * items_between(list, first, last)
  end)
  globals.table.insert = metered(table.insert, function(list, position, ...)
    return select("#", ...) > 0 and items_after(list, position) or 0
  end)
  globals.table.remove = metered(table.remove, items_after)
  globals.table.unpack = metered(table.unpack, items_between)
  globals.table.sort = metered(sort, length_of)
  globals.tonumber = metered(tonumber, length_of)
  globals.utf8.len = metered(utf8.len, length_of)
  for name, value in pairs(extra or {}) do
    globals[name] = host.keeping_line(value)
  end
  safe.restart()
  return safe.strict(globals, "'%s' is not defined here")
end

--- { l1 = { ways = 4 } } becomes { { name = "l1.ways", value = 4 } }.
---@param table_ table
---@return { name: string, value: any }[]
function safe.flatten(table_)
  local fields = {}
  local function add(group, prefix, depth)
    for key, value in safe.pairs(group) do
      if type(value) == "table" and depth < MAX_TABLE_DEPTH then
        add(value, prefix .. key .. ".", depth + 1)
      else
        fields[#fields + 1] = { name = prefix .. key, value = value }
      end
    end
  end
  add(table_, "", 1)
  return fields
end

return safe
