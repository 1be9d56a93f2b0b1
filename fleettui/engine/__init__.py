"""The rule engine: it runs health rules on an object at a given time, and returns a verdict."""
