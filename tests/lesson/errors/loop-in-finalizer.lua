setmetatable({}, { __gc = function() while true do end end }) -- error: 'setmetatable' is not defined
return lesson { title = "T", step { title = "S" } }
