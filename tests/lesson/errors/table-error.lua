error({}) -- error: not a message
return lesson { title = "T", step { title = "S" } }
