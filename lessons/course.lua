return course {
  title = "How a GPU works",
  part {
    title = "The model",
    "first-kernel",
    "threads",
    "simt",
    "divergence",
  },
  part {
    title = "The SM",
    "sm",
    "scheduling",
    "occupancy-limits",
    "barriers",
  },
  part {
    title = "Memory",
    "coalescing",
    "bank-conflicts",
  },
  part {
    title = "Links",
    "pcie",
  },
  part {
    title = "Together",
  },
}
