require "api" -- error: 'require' is not defined
return lesson { title = "T", step { title = "S" } }
