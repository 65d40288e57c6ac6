return lesson { title = "T", step { title = "S",
  draw = function(canvas) canvas.text(0, 0, "x") end, -- error: write canvas:text(...), with a colon
} }
