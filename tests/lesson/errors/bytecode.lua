load("\27Lua") -- error: 'load' is not defined
return lesson { title = "T", step { title = "S" } }
