table.move({}, 1, 1e15, 2) -- error: field 'move'
return lesson { title = "T", step { title = "S" } }
