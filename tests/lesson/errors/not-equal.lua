local same = 1 != 2 -- error: Lua writes != as ~=
