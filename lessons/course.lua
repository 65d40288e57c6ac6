return course {
  title = "How a GPU works",
  part {
    title = "The model",
    "first-kernel",
    "cpu-vs-gpu",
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
    "streams",
    "multi-gpu",
    "unified-memory",
  },
  part {
    title = "Together",
  },
}
