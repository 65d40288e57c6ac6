coroutine.wrap(function() while true do end end)() -- error: 'coroutine' is not defined
return lesson { title = "T", step { title = "S" } }
