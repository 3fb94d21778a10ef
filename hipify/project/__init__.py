"""Read a tree: find its files, relate them, plan, and translate in memory."""
