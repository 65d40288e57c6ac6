return lesson { title = "T",
  step { title = "S", text = ("word "):rep(1500) }, -- error: at 80x24
}
