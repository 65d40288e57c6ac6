xpcall(error, function() while true do end end) -- error: 'xpcall' is not defined
return lesson { title = "T", step { title = "S" } }
