return require("flink")()
