"""Present results: diagnostics in each format, drift from a golden tree, and the porting report."""
