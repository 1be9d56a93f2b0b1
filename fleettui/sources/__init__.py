"""Where objects come from: live clusters, files and published reports."""
