os.execute("true") -- error: 'os' is not defined
return lesson { title = "T", step { title = "S" } }
