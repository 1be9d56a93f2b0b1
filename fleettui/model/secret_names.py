"""Which names suggest a credential, and which values are harmless in spite of their name."""

import re
from enum import IntEnum
from functools import lru_cache


class Suspicion(IntEnum):
    """How strongly a name suggests that its value is a credential."""

    NONE = 0
    WEAK = 1  # as often the name of a Secret, or a setting: `tlsSecret`, `AUTH`
    STRONG = 2


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Every name that is suspected contains one of these, in lower case.
NAME_HINTS = r"pass|pw|secret|token|key|auth|cred|cookie|salt|_pat\b"

_LONGEST_NAME = 128
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_STRONG_ENDINGS = ("password", "passwords", "passwd", "passphrase", "token")
_STRONG = _set("pass pw pwd passcode requirepass masterauth dbpass rootpw bindpw storepass keypass")
_WEAK = _set("secrets tokens credential credentials creds")
_WEAK_AT_THE_END = _set("auth authorization cookie key keys salt")
_OF_A_SECRET = _set("api app client consumer cookie hmac jwt oauth session shared signing")
_OF_A_KEY = _OF_A_SECRET | _set(
    "access account admin auth encryption licence license master preshared private secret unseal"
)
# What stands before `key` or `secret` where that is no credential.
_OF_SOMETHING_ELSE = _set(
    """affinity annotation cache config configmap election existing external foreign group host
    idempotency index label lock map match metric node object partition path primary proxy pub
    public pull queue routing row sealed selector shard sort tag taint toleration topology zone"""
)
_SWITCHES = _set("allow automount disable enable existing has max min no num require skip use")
_ENCODINGS = _set("b base data encoded hex json plain raw string text v val value")
# What follows a credential's word in the name of something that is only about it.
_ABOUT = _set(
    """addr address age alg algorithm annotation api arn at audience audiences auth backend bytes
    cache checksum claim class command count created dir directory disabled domain driver duration
    enable enabled encryption endpoint env error expiration expires expiry field file filename
    files fingerprint format generation host hostname id ids interval issuer kind label labels len
    length lifetime limit location manager method mode mount name names namespace ns path period
    policy port prefix project provider reason ref refs region required review role rotation scope
    scopes seconds selector server service size source status stdin store strategy suffix template
    through time timeout timestamp ttl type uid uri url urls username var version volume"""
)

_NO_VALUE = _set(
    "true false yes no on off none null nil <nil> <none> unknown enabled disabled required optional"
)
_ELSEWHERE = re.compile(
    r"""
      \$\([A-Za-z_][\w.-]*\) | \$\((?:cat|<).* | \$\{[A-Za-z_][\w.]*\}? | \$[A-Z_]+[A-Z\d_]*
    | \{\{.* | \*+ | \[\] | \{\}
    | (?:\.{0,2}|~)/[a-z._][a-z\d_-]*+(?:(?:/[\w.-]++)++/?|\.[a-z]{2,5})
    """,
    re.VERBOSE,
)
_SETTING = re.compile(
    r"\d{1,4}(?:[a-z]{1,2})?|[a-z][a-z\d+]*://\S*|[a-z\d.-]+:\d{2,5}|[a-z\d.-]+\.(?:svc|local)"
)
_IDENTIFIER = re.compile(
    r"[a-z]{1,15}|(?:[A-Z][a-z]{2,15})++|[a-z\d]{1,15}+(?:[./_-][a-z\d]{1,15}+)++|[A-Z_]++"
)
_UUID = re.compile(r"[\da-f]{8}(?:-[\da-f]{4}){3}-")


def suspicion_of(name: str) -> Suspicion:
    """For an env variable, a flag, a header or a field, in any case and with any separators."""
    return _suspicion_of(name[-_LONGEST_NAME:])


@lru_cache(maxsize=4096)
def _suspicion_of(name: str) -> Suspicion:
    words = [word.lower() for word in _WORD.findall(name)]
    while words and words[-1] in _ENCODINGS:
        words.pop()
    if words[-2:] == ["secret", "id"]:  # Vault's name for a password
        return Suspicion.WEAK
    if not words or words[-1] in _ABOUT or words[0] in _SWITCHES:
        return Suspicion.NONE
    if name.endswith("_PAT"):
        return Suspicion.STRONG
    for index in reversed(range(len(words))):
        word, before = words[index], words[index - 1] if index else ""
        if not (found := _suspicion_of_word(word, before)):
            continue
        if index == len(words) - 1:
            return found
        if found is Suspicion.STRONG or word not in _WEAK_AT_THE_END:
            return Suspicion.NONE if words[index + 1] in _ABOUT else Suspicion.WEAK
    return Suspicion.NONE


def _suspicion_of_word(word: str, before: str) -> Suspicion:
    if (before, word) == ("proxy", "pass"):
        return Suspicion.NONE
    if word in _STRONG or word.endswith(_STRONG_ENDINGS):
        return Suspicion.STRONG
    for ending, qualifiers in (("secret", _OF_A_SECRET), ("key", _OF_A_KEY), ("keys", _OF_A_KEY)):
        if word.endswith(ending):
            qualifier = word.removesuffix(ending) or before
            if qualifier in qualifiers or qualifier == "secretaccess":
                return Suspicion.STRONG
            if qualifier in _OF_SOMETHING_ELSE:
                return Suspicion.NONE
    weak = word in _WEAK or word in _WEAK_AT_THE_END or word.endswith("secret")
    return Suspicion.WEAK if weak else Suspicion.NONE


def is_secret_variable(name: str, value: str) -> bool:
    """Whether the value of an env variable, a flag or a header must be hidden."""
    suspicion = suspicion_of(name)
    if not (suspicion and value) or value.lower() in _NO_VALUE or _ELSEWHERE.fullmatch(value):
        return False
    if name in ("PWD", "OLDPWD") and value.startswith("/"):
        return False
    return suspicion is Suspicion.STRONG or not _SETTING.fullmatch(value)


def is_secret_field(name: str, value: str) -> bool:
    """Whether a field's value must be hidden. Unlike variables, fields often name a Secret."""
    if name.lower() in ("key", "keys") or not is_secret_variable(name, value):
        return False
    if suspicion_of(name) is Suspicion.STRONG or name.isupper():
        return True
    return not _IDENTIFIER.fullmatch(value) or bool(_UUID.match(value))
