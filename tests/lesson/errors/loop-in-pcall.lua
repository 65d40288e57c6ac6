while true do pcall(function() while true do end end) end -- error: 'pcall' is not defined
return lesson { title = "T", step { title = "S" } }
