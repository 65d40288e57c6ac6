("a"):rep(200):find(("a-"):rep(12) .. "b") -- error: method 'find'
return lesson { title = "T", step { title = "S" } }
