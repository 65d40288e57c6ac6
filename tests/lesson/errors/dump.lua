error(("x").dump(ipairs)) -- error: field 'dump'
return lesson { title = "T", step { title = "S" } }
