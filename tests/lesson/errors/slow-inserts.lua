local list = {}
while true do table.insert(list, 1, 0) end -- error: ran too long
return lesson { title = "T", step { title = "S" } }
