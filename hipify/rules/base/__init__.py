"""Names, includes, macros and launches: what every translation needs."""
