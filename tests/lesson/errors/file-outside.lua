local code = cuda_file "../../../README.md" -- error: in this file's folder
return lesson { title = "T", step { title = "S", run = function(gpu) gpu:launch(code.go, { block = 1 }) end } }
