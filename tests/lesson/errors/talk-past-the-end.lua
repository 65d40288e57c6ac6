return talk { title = "T",
  from("pcie", 1, 99), -- error: 'pcie' has steps 1 to
}
