"""From a symptom to its cause, by evidence alone."""
