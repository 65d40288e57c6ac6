return talk { title = "T",
  from("talk-of-itself", 1), -- error: cannot take steps from another talk
}
