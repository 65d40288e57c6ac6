return lesson {
  title = "T",
  step { title = "A", id = "sum" },
  step { title = "B", id = "sum" }, -- error: two steps have the id 'sum'
}
