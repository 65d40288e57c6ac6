---@meta
-- The C functions that these modules can call; src/lesson defines them. This file is never run.

host = {}

--- The innermost running line of the user's file.
---@return integer
function host.line() end

--- Stops with a message at the first `word` on or after `line` (0 or nil for the running one).
---@param message string
---@param line? integer
---@param word? string
---@return any
function host.fail(message, line, word) end

--- The same function, but `return f()` keeps its caller's line for messages.
---@param f function
---@return function
function host.keeping_line(f) end

--- Counts a call into C as so many Lua instructions.
---@param work integer
function host.spend(work) end

--- "; did you mean 'NAME'?", or "".
---@param typed string
---@param names string[]
---@return string
function host.suggest(typed, names) end

--- In the largest unit of which there is at least one, as a sentence has it: "7.8 KiB".
---@param value number
---@param quantity "plain"|"bytes"|"time"  A time is given in microseconds.
---@return string
function host.format_quantity(value, quantity) end

--- With commas between the thousands: "12,345.60".
---@param value number
---@param decimals integer  From 0 to 9.
---@return string
function host.format_decimal(value, decimals) end

--- From the lesson's translation. An optional text is not reported when it has none.
---@param english string
---@param is_optional? boolean
---@return string
function host.translate(english, is_optional) end

--- From the interface's translation.
---@param english string
---@return string
function host.phrase(english) end

---@param set "views"|"events"|"roles"
---@return string[]
function host.names(set) end

---@param name string
---@return string
function host.recording(name) end

--- Runs a recorded script to its end. It may suspend the whole call into the file for a while.
---@param script table
---@return table result
function host.simulate(script) end

--- What the script's buffers would be called in a run.
---@param script table
---@return string[]
function host.buffer_names(script) end
