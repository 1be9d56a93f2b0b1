"""The global rules that a profile opts in to, through its spec or its annotations."""

from fleettui.analysis.integration import RuleChoice
from fleettui.model.errors import InputError
from fleettui.store.applications import ApplicationGroup

_APPLY = ("applyGlobalHealthValidation", "fleettui.io/apply-global-health-validation")
_INCLUDE = ("includeGlobalHealthValidations", "fleettui.io/include-global-health-validations")
_EXCLUDE = ("excludeGlobalHealthValidations", "fleettui.io/exclude-global-health-validations")


def rule_choice(profile: ApplicationGroup) -> RuleChoice:
    include, exclude = _names(profile, _INCLUDE), _names(profile, _EXCLUDE)
    return RuleChoice(all=not include and _applies_all(profile), include=include, exclude=exclude)


def _setting(profile: ApplicationGroup, keys: tuple[str, str]) -> object:
    """A field of the spec, or else its annotation, since today's Sveltos CRDs drop the fields."""
    value = profile.spec.get(keys[0])
    return profile.annotations.get(keys[1]) if value is None else value


def _applies_all(profile: ApplicationGroup) -> bool:
    value = str(_setting(profile, _APPLY) or "false").strip().lower()
    if value not in ("true", "false"):
        raise InputError(f'{profile.name}: {_APPLY[1]} must be "true" or "false", not {value!r}')
    return value == "true"


def _names(profile: ApplicationGroup, keys: tuple[str, str]) -> list[str]:
    value = _setting(profile, keys) or []
    names = value if isinstance(value, list) else str(value).split(",")
    return [name for each in names if (name := str(each).strip())]
