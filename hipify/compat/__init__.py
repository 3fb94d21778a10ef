"""Other tools' interfaces over the same engine."""
