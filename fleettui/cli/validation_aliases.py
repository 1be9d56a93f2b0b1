"""The other API versions under which rule files may write a GlobalHealthValidation."""

VALIDATION_ALIASES = ("config.projectsveltos.io/v1beta1",)
