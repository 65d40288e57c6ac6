local figure = tabulate { title = "F", columns = { "x", "y" }, { ("x"):rep(80), 1 } }
return lesson { title = "T", step { title = "S", figure = figure } } -- error: the cell
