"""PTX text to calls of the support headers and back. Nothing here knows about C++ files."""
