local function down(n) return 1 + down(n + 1) end -- error: stack overflow
down(0)
return lesson { title = "T", step { title = "S" } }
