"""The schemas of kinds, compiled into validators that find problems in their objects."""
