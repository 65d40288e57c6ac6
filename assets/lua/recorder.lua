-- The `gpu` that a lesson's run function is given. Nothing happens while that function runs: its
-- calls are written down as a script, which the simulator can replay without Lua.

local safe = require "safe"
local schema = require "schema"

local recorder = {}

-- Each element's size, and its format for string.pack.
local ELEMENTS = {
  char = { 1, "i1" },
  ["unsigned char"] = { 1, "I1" },
  short = { 2, "i2" },
  ["unsigned short"] = { 2, "I2" },
  int = { 4, "i4" },
  unsigned = { 4, "I4" },
  ["long long"] = { 8, "i8" },
  float = { 4, "f" },
  double = { 8, "d" },
}
local ADDRESS_MODES = { "wrap", "clamp", "mirror", "border" }

-- A lesson must open at once, and contents that it spells out are held in memory.
local MAX_FILLED = 1 << 20
local MAX_ELEMENTS = 1 << 32
local MAX_COMMANDS = 20000
local MAX_BUFFERS = 1000
local MAX_STREAMS = 64
local PACKED_AT_ONCE = 128

---@param value any
---@param low integer
---@param high integer
---@param what string
---@return integer
local function within(value, low, high, what)
  schema.expect(value, "integer", what)
  if value < low or value > high then
    host.fail(string.format("%s must be from %d to %d, but is %d", what, low, high, value))
  end
  return math.tointeger(value) --[[@as integer]]
end

---@param element string
---@param count integer
---@param fill number|number[]|fun(index: integer): number
---@return string
local function pack(element, count, fill)
  within(count, 1, MAX_FILLED, "the length of a buffer with contents")
  local size = ELEMENTS[element][1]
  local is_float = element == "float" or element == "double"
  local function checked(value)
    if type(value) ~= "number" or not (is_float or math.tointeger(value)) then
      schema.expect(value, is_float and "number" or "integer", "an element of a buffer of " .. element)
    end
    return is_float and value or value & ~(-1 << 8 * size)
  end
  local format = "<" .. (is_float and ELEMENTS[element][2] or "I" .. size)
  if type(fill) == "number" then
    return string.rep(string.pack(format, checked(fill)), count)
  end
  local pieces, values, is_list = {}, {}, type(fill) == "table"
  if is_list and #fill ~= count then
    host.fail(string.format("the buffer has %d elements, but its list of contents has %d", count, #fill))
  end
  for first = 0, count - 1, PACKED_AT_ONCE do
    local length = math.min(PACKED_AT_ONCE, count - first)
    for i = 1, length do
      values[i] = checked(is_list and fill[first + i] or fill(first + i - 1))
    end
    pieces[#pieces + 1] = string.pack(string.rep(format, length), table.unpack(values, 1, length))
  end
  return table.concat(pieces)
end

--- Reads the bytes of a buffer as a list that counts from 0, as C does.
---@param element string
---@param bytes string
---@return table
function recorder.unpacked(element, bytes)
  local size, format = ELEMENTS[element][1], "<" .. ELEMENTS[element][2]
  return setmetatable(schema.mark({ count = #bytes // size }, "array", { bytes = bytes }), {
    __index = function(_, index)
      index = type(index) == "number" and math.tointeger(index)
      if index and index >= 0 and index < #bytes // size then
        return (string.unpack(format, bytes, index * size + 1))
      end
    end,
  })
end

---@param buffer table
---@param offset integer  In elements.
---@return table
local function new_place(buffer, offset)
  local place = schema.mark({ count = buffer.count - offset }, "buffer", { buffer = buffer, offset = offset })

  function place.named(self, name)
    schema.called_on(place, self, "buffer", "named")
    buffer.name = schema.expect(name, "string", "a buffer's name")
    return place
  end

  function place.at(self, index)
    schema.called_on(place, self, "buffer", "at")
    return new_place(buffer, offset + within(index, -offset, buffer.count - offset, "the index"))
  end

  function place.texture(self, given)
    schema.called_on(place, self, "buffer", "texture")
    local texture = schema.check(given or {}, "texture", {
      width = "integer",
      height = "integer",
      linear = "boolean",
      normalised = "boolean",
      edges = "string",
    })
    local room = math.min(buffer.count - offset, 1 << 27)
    texture.width = within(texture.width or room, 1, room, "the texture's width")
    texture.height = within(texture.height or 0, 0, room // texture.width, "the texture's height")
    texture.address_mode = schema.choose(texture.edges or "clamp", ADDRESS_MODES, "edge mode") - 1
    return schema.mark({}, "texture", { buffer = buffer, offset = offset, texture = texture })
  end

  return safe.strict(place, "a buffer has no '%s'")
end

---@param size integer|integer[]
---@param what string
---@return table
local function dimensions(size, what)
  size = type(size) == "table" and schema.list(size, "integer", what) or { size }
  if #size < 1 or #size > 3 then
    host.fail(string.format("a %s has 1 to 3 sizes, not %d", what, #size), 0, what)
  end
  local function side(i)
    return within(size[i] or 1, 0, (1 << 31) - 1, "the size of the " .. what)
  end
  return { x = side(1), y = side(2), z = side(3) }
end

--- Returns the object for the lesson, and the script that it writes.
---@return table gpu, table script
function recorder.new()
  local gpu, script = {}, { buffers = {}, commands = {}, prepared = 0 }
  local device, activities = 0, 0

  local function record(command)
    if #script.commands == MAX_COMMANDS then
      host.fail(string.format("a run may have at most %d commands", MAX_COMMANDS))
    end
    command.line = host.line()
    command.stream = command.stream and within(command.stream, 0, MAX_STREAMS, "the stream")
    table.insert(script.commands, command)
  end

  local function place_of(value, what)
    local facts = schema.demand(value, "buffer|texture", what)
    local buffer = facts.buffer
    if script.buffers[buffer.index + 1] ~= buffer then
      host.fail(what .. " was allocated in another run: allocate it inside this run function")
    end
    local place = { buffer = buffer.index, offset = facts.offset * buffer.size, texture = facts.texture }
    return place, buffer, buffer.count - facts.offset
  end

  local function use_code(code)
    local used = script.code
    if used and used ~= code then
      host.fail("all kernels of one run must come from one piece of code; if it has defines, "
        .. "keep the result of code:with in a variable")
    end
    script.code = code
  end

  local function allocate(kind, element, count, fill)
    schema.choose(element, safe.keys(ELEMENTS), "element type")
    if type(count) == "table" then
      count, fill = #count, count
    end
    schema.expect(fill, "nil|number|table|function", "a buffer's contents")
    count = within(count, 1, MAX_ELEMENTS, "the number of elements")
    local buffer = { index = #script.buffers, kind = kind, element = element, count = count, device = device }
    buffer.size, buffer.line = ELEMENTS[element][1], host.line()
    buffer.bytes = fill and fill ~= 0 and pack(element, count, fill) or nil
    script.has_host_side = script.has_host_side or kind ~= "device"
    within(#script.buffers + 1, 1, MAX_BUFFERS, "the number of buffers")
    table.insert(script.buffers, buffer)
    return new_place(buffer, 0), buffer
  end

  for name, kind in pairs { alloc = "device", host = "host", pinned = "pinned", managed = "managed" } do
    gpu[name] = function(...)
      return (allocate(kind, ...))
    end
  end

  function gpu.symbol(symbol, element, count, fill)
    local facts = schema.demand(symbol, "kernel", "the variable, as in code.weights,")
    local place, buffer = allocate("device", element, count, fill)
    use_code(facts.code)
    buffer.symbol, buffer.name = facts.name, facts.name
    return place
  end

  function gpu.launch(kernel, shape, ...)
    local facts = schema.demand(kernel, "kernel", "what is launched, as in code.add,")
    local command = schema.check(shape, "a launch's shape", {
      grid = "integer|table",
      block = "integer|table!",
      shared = "integer",
      stream = "integer",
    })
    use_code(facts.code)
    command.kind, command.kernel, command.arguments = "launch", facts.name, {}
    command.grid, command.block = dimensions(command.grid or 1, "grid"), dimensions(command.block, "block")
    command.shared = within(command.shared or 0, 0, 1 << 30, "the shared memory's size")
    for i = 1, select("#", ...) do
      local what = string.format("argument %d of '%s'", i, facts.name)
      local value = schema.expect(select(i, ...), "number|boolean|buffer|texture", what)
      local number = value == true and 1 or value == false and 0 or value
      command.arguments[i] = type(value) == "table" and place_of(value, what) or { number = number }
    end
    activities = activities + 1
    record(command)
  end

  function gpu.copy(to, from, options)
    local command = schema.check(options or {}, "a copy's options", {
      count = "integer",
      stream = "integer",
      async = "boolean",
    })
    local target, source, room, available
    command.to, target, room = place_of(to, "the copy's destination")
    command.from, source, available = place_of(from, "the copy's source")
    if target.element ~= source.element then
      host.fail(string.format("this copies %s elements into a buffer of %s", source.element, target.element))
    end
    local most = math.min(room, available)
    command.kind, command.bytes = "copy", within(command.count or most, 0, most, "the count") * source.size
    command.async = command.async or command.async == nil and command.stream ~= nil
    activities, script.has_host_side = activities + 1, true
    record(command)
  end

  local function record_range(kind, range, count, to_device)
    local place, buffer, room = place_of(range, "the buffer")
    local bytes = within(count or room, 0, room, "the count") * buffer.size
    record { kind = kind, to = place, bytes = bytes, device = to_device }
  end

  local function device_number(number)
    return within(number, 0, 63, "the GPU's number")
  end

  function gpu.prefetch(range, to, count)
    record_range("prefetch", range, count, to ~= "host" and device_number(to or device) or nil)
  end

  function gpu.touch(range, count)
    record_range("touch", range, count)
  end

  function gpu.synchronize(stream)
    record { kind = "synchronize", stream = stream }
  end

  function gpu.use(number)
    device = device_number(number)
    record { kind = "use", device = device }
  end

  function gpu.enable_peer(number)
    record { kind = "enable_peer", device = device_number(number) }
  end

  function gpu.empty_caches()
    record { kind = "empty_caches" }
  end

  function gpu.start_here()
    record { kind = "synchronize" }
    script.prepared = activities
  end

  local methods = {}
  for name, method in pairs(gpu) do
    methods[name] = function(self, ...)
      schema.called_on(methods, self, "gpu", name)
      return method(...)
    end
  end
  return safe.strict(methods, "gpu has no method '%s'"), script
end

return recorder
