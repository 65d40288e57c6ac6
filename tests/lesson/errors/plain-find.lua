string.find("a", "a", 1, true) -- error: field 'find'
return lesson { title = "T", step { title = "S" } }
