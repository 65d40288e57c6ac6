local text = "x"
while #text > 0 do text = text .. text end -- error: more than 64 MiB
return lesson { title = "T", step { title = "S" } }
