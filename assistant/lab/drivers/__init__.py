"""Stand-ins for a user of the real app, for tests, benchmarks and lessons."""
