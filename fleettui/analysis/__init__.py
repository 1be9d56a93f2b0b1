"""What follows from several objects: derived verdicts, causes, problems and the gate."""
