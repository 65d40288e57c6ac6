error((""):rep(1e15)) -- error: at most 1 MiB
return lesson { title = "T", step { title = "S" } }
