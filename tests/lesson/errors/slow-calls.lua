local text = ("x"):rep(1 << 20):rep(1) .. ""
while true do text:upper() end -- error: ran too long
return lesson { title = "T", step { title = "S" } }
