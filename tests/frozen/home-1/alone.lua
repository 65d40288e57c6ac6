local function task(title, kernel, factor)
  local code = "__global__ void " .. kernel .. "(int *a) { a[threadIdx.x] = %d; }\n"
  return challenge {
    title = title,
    text = "Set each element to " .. factor .. ".",
    starter = cuda(code:format(0)),
    solution = cuda(code:format(factor)),
    run = function(gpu, _, answer) gpu:launch(answer[kernel], { block = 2 }, gpu:alloc("int", 2):named "a") end,
    expect = function() return { a = { factor, factor } } end,
  }
end

return lesson {
  title = "On its own",
  step { title = "Welcome", text = "Two tasks follow." },
  task("Tens", "tens", 10),
  task("Fives", "fives", 5),
}
