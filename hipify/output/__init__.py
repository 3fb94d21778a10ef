"""Write translations: into another folder, in place, or over a committed copy."""
