local a = ("\0"):rep(1 << 20)
local b = a .. a .. a .. a
while b <= b do end -- error: ran too long
return lesson { title = "T", step { title = "S" } }
