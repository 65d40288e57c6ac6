return lesson { title = ("x"):rep(57), step { title = "S" } } -- error: may have 56
