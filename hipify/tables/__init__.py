"""Load the facts in `mappings/`."""
