return lesson { step { title = "S" } } -- error: needs a field
