error(("%p"):format({})) -- error: addresses differ
return lesson { title = "T", step { title = "S" } }
