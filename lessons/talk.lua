-- About two minutes a step, with time for the room to answer.
return talk {
  title = "A GPU in 50 minutes",
  summary = "The course's surprises, for a projector: warpstep talk --present",
  from("first-kernel", 1, 3, 5),
  from("threads", 1, 2),
  from("divergence", 1, 3, 6, 10),
  from("coalescing", 1, 2, 3, 4, 6),
  from("bank-conflicts", 1, 2, 3, 6),
  from("pcie", 1, 5, 8, 9),
}
