return lesson { title = "T",
  stpe { title = "S" }, -- error: 'stpe' is not defined here; did you mean 'step'?
}
