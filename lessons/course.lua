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
    "memory-hierarchy",
    "coalescing",
    "bank-conflicts",
    "local-memory",
    "constant-memory",
    "texture-memory",
  },
  part {
    title = "Links",
    "pcie",
  },
  part {
    title = "Together",
  },
}
