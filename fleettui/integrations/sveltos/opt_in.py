"""Which global rules block a gate. The rest still report, as advice."""

from collections.abc import Collection, Sequence

from fleettui.integrations.sveltos.profiles import Profile
from fleettui.model.errors import InputError, did_you_mean

_APPLY = ("applyGlobalHealthValidation", "fleettui.io/apply-global-health-validation")
_INCLUDE = ("includeGlobalHealthValidations", "fleettui.io/include-global-health-validations")
_EXCLUDE = ("excludeGlobalHealthValidations", "fleettui.io/exclude-global-health-validations")


def blocking_rules(
    known: Collection[str], profile: Profile | None, include: Sequence[str], exclude: Sequence[str]
) -> frozenset[str]:
    """`include` and `exclude` come from the command line, and override the profile's own."""
    _require_known(include, known, "--include-rule")
    _require_known(exclude, known, "--exclude-rule")
    if include:
        return frozenset(include)
    if profile is None:
        return frozenset(known) - set(exclude)
    own_include, own_exclude = _names(profile, _INCLUDE), _names(profile, _EXCLUDE)
    _require_known(own_include, known, f"{profile.name} includes")
    _require_known([] if exclude else own_exclude, known, f"{profile.name} excludes")
    if own_include:
        return frozenset(own_include) - set(exclude)
    return frozenset(known if _applies_all(profile) else ()) - set(exclude or own_exclude)


def opts_in(profile: Profile) -> bool:
    """Whether its gate depends on which global rules there are."""
    return bool(_names(profile, _INCLUDE) or _names(profile, _EXCLUDE)) or _applies_all(profile)


def _setting(profile: Profile, keys: tuple[str, str]) -> object:
    """From the spec, or from an annotation, since today's Sveltos CRDs drop the fields."""
    value = profile.spec.get(keys[0])
    return profile.annotations.get(keys[1]) if value is None else value


def _applies_all(profile: Profile) -> bool:
    value = str(_setting(profile, _APPLY) or "false").strip().lower()
    if value not in ("true", "false"):
        raise InputError(f'{profile.name}: {_APPLY[1]} must be "true" or "false", not {value!r}')
    return value == "true"


def _names(profile: Profile, keys: tuple[str, str]) -> list[str]:
    value = _setting(profile, keys) or []
    names = value if isinstance(value, list) else str(value).split(",")
    return [name for each in names if (name := str(each).strip())]


def _require_known(names: Sequence[str], known: Collection[str], source: str) -> None:
    for name in names:
        if name not in known:
            hint = did_you_mean(name, known)
            raise InputError(f"{source} {name}: no GlobalHealthValidation has that name{hint}")
