return lesson {
  title = "T" -- error: a comma is missing at the end of this line

  -- A step.
  step { title = "S" },
}
