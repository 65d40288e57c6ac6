---@meta
-- The lesson API, for completion and checks in editors that use lua-language-server: add this
-- folder to "workspace.library". docs/lesson-api.md explains it all.

---@alias Element "char"|"unsigned char"|"short"|"unsigned short"|"int"|"unsigned"|"long long"|"float"|"double"
---@alias Contents number|number[]|fun(index: integer): number
---@alias Knobs table<string, any>
---@alias Line integer|string  A line's number, or some text that it holds.
---@alias Prose string|fun(r: Result): string?
---@alias Machine string|table|fun(knobs: Knobs): string|table

---@class Kernel

---@class Code
---@field with fun(self: Code, defines: table<string, number|string|boolean>): Code
---@field [string] Kernel

---@class Texture

---@class TextureOptions
---@field width? integer
---@field height? integer
---@field linear? boolean
---@field normalised? boolean
---@field edges? "wrap"|"clamp"|"mirror"|"border"

---@class Buffer
---@field count integer
---@field named fun(self: Buffer, name: string): Buffer
---@field at fun(self: Buffer, index: integer): Buffer
---@field texture fun(self: Buffer, options?: TextureOptions): Texture

---@class Shape
---@field block integer|integer[]
---@field grid? integer|integer[]
---@field shared? integer  Bytes of dynamic shared memory.
---@field stream? integer

---@alias CopyOptions { count?: integer, stream?: integer, async?: boolean }
---@alias Allocate fun(self: Gpu, element: Element, count: integer|number[], contents?: Contents): Buffer

---@class Gpu
---@field alloc Allocate
---@field host Allocate
---@field pinned Allocate
---@field managed Allocate
---@field symbol fun(self: Gpu, name: Kernel, element: Element, count: integer|number[], contents?: Contents): Buffer
---@field launch fun(self: Gpu, kernel: Kernel, shape: Shape, ...: number|boolean|Buffer|Texture)
---@field copy fun(self: Gpu, to: Buffer, from: Buffer, options?: CopyOptions)
---@field synchronize fun(self: Gpu, stream?: integer)
---@field use fun(self: Gpu, device: integer)
---@field enable_peer fun(self: Gpu, device: integer)
---@field prefetch fun(self: Gpu, buffer: Buffer, to?: integer|"host", count?: integer)
---@field touch fun(self: Gpu, buffer: Buffer, count?: integer)
---@field empty_caches fun(self: Gpu)
---@field start_here fun(self: Gpu)

--- Also holds every counter, the knobs, and what `values` returned.
---@class Result
---@field cycles integer
---@field microseconds number
---@field all_global_requests integer  Of loads, stores and atomics together.
---@field all_global_sectors integer
---@field all_global_bytes integer
---@field global_written_bytes integer  Of stores and atomics together.
---@field all_shared_wavefronts integer  Of loads, stores and atomics together.
---@field all_shared_conflicts integer  Those of them above the ideal.
---@field launches table<string, any>[]
---@field transfers table<string, any>[]
---@field findings { kind: string, message: string, line: integer, cycle: integer }[]
---@field arrays table<string, table<integer|"count", number>>  From 0, as the run left them.
---@field inputs table<string, table<integer|"count", number>>  From 0, as the run found them.
---@field machine table<string, any>
---@field output string
---@field fault string|false
---@field error string|false
---@field line fun(self: Result, line: Line): table<string, number>
---@field a Result  In a comparison.
---@field b Result
---@field speedup number  A's time over B's.
---@field [string] any

---@class Runner
---@field run? fun(gpu: Gpu, knobs: Knobs, code: Code)
---@field knobs? Knobs
---@field machine? Machine
---@field optimise? boolean|fun(knobs: Knobs): boolean
---@field max_registers? integer|fun(knobs: Knobs): integer
---@field launch_cost? boolean
---@field sanitize? boolean
---@field may_fail? boolean

---@class Racer: Runner
---@field label string

---@class Highlight
---@field lanes? integer[]
---@field banks? integer[]
---@field lines? Line[]

--- A label, and exactly one thing to point at.
---@class Point
---@field label Prose
---@field lane? integer
---@field warp? integer
---@field bank? integer
---@field sector? integer  Of the access on show, from 0.
---@field array? string
---@field cell? integer  Of `array`.
---@field line? Line
---@field copy? integer  From 1.
---@field launch? integer  From 1.
---@field racer? "a"|"b"

---@class Moment
---@field cycle integer
---@field arrays table<string, table<integer, number>>

---@class Drawing
---@field width integer
---@field text fun(self: Drawing, row: integer, column: integer, text: string|number, role?: string)

---@class Item
---@class Figure
---@class Step

---@class StepFields: Runner
---@field title string
---@field id? string
---@field text? Prose
---@field after? Prose
---@field notes? Prose
---@field values? fun(r: Result): table<string, any>
---@field show? string[]
---@field more? string[]
---@field main? string
---@field highlight? Highlight
---@field point? Point
---@field lane? integer
---@field line? Line
---@field instructions? boolean
---@field introductory? boolean
---@field start_at? string  An event's name: playing starts after the first such event.
---@field figure? Figure|fun(r: Result): Figure
---@field draw? fun(canvas: Drawing, r: Result, now: Moment)
---@field reveal? boolean  The figure and the drawing wait for the guess.
---@field ask? Prose
---@field choices? string[]
---@field answer? string|number|fun(r: Result): number
---@field unit? string
---@field tolerance? number
---@field why? Prose
---@field [integer] Item

---@class CompareFields: StepFields
---@field a Racer
---@field b Racer

---@class ChallengeFields: StepFields
---@field starter Code
---@field solution Code
---@field expect fun(r: Result): table<string, number[]|fun(index: integer): number?>
---@field cases? (Knobs|fun(): Knobs)[]  A function draws its case with `math.random`.
---@field max_cycles? number|fun(r: Result): number  A slower answer meets none of the challenge's own goals.
---@field hints? string[]

---@class PauseFields
---@field at string|integer  An event's name, or a cycle.
---@field text Prose
---@field nth? integer
---@field line? Line
---@field warp? integer
---@field plus? integer
---@field highlight? Highlight
---@field point? Point

---@class GoalFields
---@field text string
---@field holds fun(r: Result): boolean
---@field feedback? string
---@field points? number

---@class FigureFields
---@field title string
---@field columns string[]
---@field remark? string
---@field log_x? boolean
---@field log_y? boolean
---@field [integer] table

---@class LessonFields
---@field title string
---@field summary? string
---@field needs? string[]
---@field api? integer
---@field machine? Machine
---@field optimise? boolean|fun(knobs: Knobs): boolean
---@field introductory? boolean
---@field [integer] Step

---@param text string
---@return Code
function cuda(text) end

---@param path string
---@return Code
function cuda_file(path) end

---@param fields LessonFields
---@return table
function lesson(fields) end

---@param fields StepFields
---@return Step
function step(fields) end

---@param fields StepFields
---@return Step
function predict(fields) end

---@param fields CompareFields
---@return Step
function compare(fields) end

---@param fields ChallengeFields
---@return Step
function challenge(fields) end

---@param fields PauseFields
---@return Item
function pause(fields) end

---@param text string
---@param holds fun(r: Result): any
---@return Item
function claim(text, holds) end

---@param fields GoalFields
---@return Item
function goal(fields) end

---@param fields FigureFields
---@return Figure
function tabulate(fields) end

---@param fields FigureFields
---@return Figure
function bars(fields) end

---@param fields FigureFields
---@return Figure
function plot(fields) end

---@param runner Runner
---@return Result
function measure(runner) end

---@param name "counters"|"latency"|"mechanisms"|"transfers"
---@param where? table<string, string|number>
---@return table<string, any>[]
function recorded(name, where) end

---@param template string
---@param values? table
---@return string
function format(template, values) end

---@param fields { title: string, places?: table<string, string[]>, [integer]: string|table }
---@return table
function course(fields) end

---@param fields { title: string, [integer]: string }
---@return table
function part(fields) end

---@param fields { title: string, summary?: string, [integer]: table }
---@return table
function talk(fields) end

---@param name string  A lesson's id.
---@param ... integer  Its steps; all of them if none is given.
---@return table
function from(name, ...) end
