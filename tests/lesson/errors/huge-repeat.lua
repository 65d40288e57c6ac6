error(("x"):rep(1e9)) -- error: at most 1 MiB
return lesson { title = "T", step { title = "S" } }
