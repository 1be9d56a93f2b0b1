"""The one writer of the store: it applies what sources emit and what analysis finds."""
