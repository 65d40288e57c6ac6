io.open("x", "w") -- error: 'io' is not defined
return lesson { title = "T", step { title = "S" } }
