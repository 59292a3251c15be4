"""Remote pictures and bad lines, for the benchmarks and the tests."""
