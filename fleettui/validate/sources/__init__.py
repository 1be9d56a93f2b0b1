"""The sources of schemas: the built-in bundle, CRDs, schema locations and live clusters."""
