return lesson {
  api = 2, -- error: needs version 2 of the lesson API
  title = "T", step { title = "S" },
}
