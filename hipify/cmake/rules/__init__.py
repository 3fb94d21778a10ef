"""One file for each rewrite. `forward` and `reverse` take the script and the project."""
