while true do end -- error: ran too long
return lesson { title = "T", step { title = "S" } }
