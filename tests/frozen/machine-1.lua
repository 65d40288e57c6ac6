return {
  base = "a100",
  name = "small",
  sms = 4,
  max_warps_per_sm = 32,
  l2 = { bytes = 1 << 20, latency = 150 },
  dram = { latency = 400 },
  pcie = { generation = 3 },
  host = { base = "h100" },
}
