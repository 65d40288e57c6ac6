return lesson { title = "T", step {
  title = "S",
  txet = "Hello", -- error: step has no field 'txet'; did you mean 'text'?
} }
