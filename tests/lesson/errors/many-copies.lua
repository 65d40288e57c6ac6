local title = ("x"):rep(1 << 20)
local claims = { title = "S" }
for i = 1, 2000 do claims[i] = claim(title, function() return false end) end
return lesson { title = "T", step(claims) } -- error: add up to more than 64 MiB
