"""The other API versions under which a GlobalHealthValidation may be written."""

# The default for callers that give none. Released rule files use it.
VALIDATION_ALIASES = ("config.projectsveltos.io/v1beta1",)
