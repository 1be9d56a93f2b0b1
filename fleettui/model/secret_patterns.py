"""The patterns that find credentials in text.

Text comes from clusters, so every pattern takes linear time: a repetition is bounded, or cannot
start again inside what it has passed over.
"""

import re
from collections.abc import Iterator

from fleettui.model.secret_names import (
    NAME_HINTS,
    Suspicion,
    is_secret_field,
    is_secret_variable,
    suspicion_of,
)

Span = tuple[int, int]

HIDDEN = "[hidden]"
PEM_BEGIN = re.compile(
    r"-----BEGIN (?!PUBLIC|RSA PUBLIC|PGP PUBLIC)[A-Z\d ]{0,30}KEY[A-Z ]{0,6}-----"
)
PEM_END = re.compile(r"-----END [A-Z\d ]{1,40}-----")
# Programs, and the flag of one letter that takes their password.
PASSWORD_FLAGS = {
    "curl": "-u",
    "mariadb": "-p",
    "mariadb-admin": "-p",
    "mariadb-dump": "-p",
    "mongo": "-p",
    "mongodump": "-p",
    "mongosh": "-p",
    "mysql": "-p",
    "mysqladmin": "-p",
    "mysqldump": "-p",
    "redis-cli": "-a",
    "sshpass": "-p",
    "valkey-cli": "-a",
}

_MIXED = r"(?=[\w-]{0,60}[A-Z])"  # which the name of an object never is
# How each kind of token starts, and what follows.
_TOKENS = (
    ("eyJ", r"[\w-]{8,}+(?:\.[\w-]++)*+={0,2}"),  # JWT
    ("LS0tLS1CRUdJTi", r"(?!BDRVJU|BQVUJM)[\w+/=]++"),  # PEM in base64, unless it is public
    (r"k8s-aws-v1\.|ya29\.", r"[\w.-]++"),
    ("ghp_|gho_|ghu_|ghs_|ghr_|github_pat_", r"\w{20,}+"),
    ("glpat-|glrt-|gldt-|glptt-|glcbt-|glsa_|glc_", r"[\w-]{20,}+(?:\.\w++)*+"),  # GitLab, Grafana
    ("xox[abeprs]-|xapp-", r"\d[\w-]{8,}+"),  # Slack
    ("AKIA|ASIA", r"[A-Z\d]{16}\b"),  # AWS
    ("AIza|GOCSPX-", r"[\w-]{24,}+"),  # Google
    (r"hv[sbr]\.", _MIXED + r"[\w-]{20,}+"),  # Vault
    ("sk_live_|sk_test_|rk_live_|rk_test_|whsec_", r"\w{10,}+"),  # Stripe
    ("sk-|pypi-|dckr_pat_|tskey-", _MIXED + r"[\w-]{24,}+"),
    ("npm_|hf_|dop_v1_|shpat_", r"[A-Za-z\d]{30,}+"),
    (r"SG\.", r"[\w-]{16,}+\.[\w-]{16,}+"),  # SendGrid
    ("AGE-SECRET-KEY-", r"\w{20,}+"),
    ("sha256~", r"[\w-]{40,}+"),  # OpenShift
)
_SHAPE = re.compile(
    # A token may follow an escape, as in `\neyJ` or `%3DeyJ`.
    r"(?:(?<![\w-])|(?<=\\[nt])|(?<=%[23][0AD]))(?:"
    + "|".join(f"(?:{start}){rest}" for start, rest in _TOKENS)
    # A bootstrap token, but not the name of an Event, which ends in the time in hex.
    + r"|(?<![./])[a-z\d]{6}\.(?!1[5-9a-f][\da-f]{14})(?=[a-z]{0,15}\d)[a-z\d]{16}(?![\w-]|\.\w)"
    + rf"|(?<!\.)s\.{_MIXED}(?=[A-Za-z]{{0,23}}\d)[A-Za-z\d]{{24}}\b)",  # Vault before 1.10
    re.ASCII,
)
# In each of these the one group is the credential.
_IN_CONTEXT = re.compile(
    r"""
      \b(?:[Bb]earer|BEARER|[Bb]asic)\ (?=[\w.~+/-]{0,200}(?:\d|[a-z][A-Z]|=(?![\w"\\]))|[\w.-]{20})
        ([\w.~+/-]{6,}+=*+)
    | (?:hooks\.slack\.com/(?:services|workflows|triggers)|discord(?:app)?\.com/api/webhooks
        |webhook\.office\.com/webhookb2)/([\w/@-]++)
    | api\.telegram\.org/bot([\w:-]++)
    | [?&](?:sig|[Ss]ignature|X-(?:Amz|Goog)-Signature|key)=([\w%+/=.-]{8,}+)
    | jdbc:oracle:\w{1,8}:\w{1,64}/([^\s@]{1,128}+)@
    | (?<![\w.:/@-])[\w.-]{1,64}+:(?!//)(\S{1,128}?)
        @(?:tcp\(|unix\(|(?!sha\d)[\w.-]{1,128}+:\d{2,5}\b)
    | <[Pp]assword>([^<\s]{1,256}+)</
    | (?i:identified\ by|(?:with|encrypted|login)\ password)\ '([^'\n]{1,256}+)'
    """,
    re.VERBOSE,
)
_PROGRAM = re.compile(
    rf"(?<![\w-])({'|'.join(PASSWORD_FLAGS)}) (?=([^\n;|&]{{1,300}}+))",
)
_URL = re.compile(r"://((?:(?!://)\S)++)")
_URL_USER = re.compile(r"(?!git@)([^:/?#\[\"]{0,256}+):(?!\d{1,5}[/?#,;\"')])")
_URL_TOKEN = re.compile(r"(?=[A-Za-z_-]{0,256}\d)[\w%=+-]{16,}+(?=[:@])")
_AFTER_URL_HOST = re.compile(r"[\"<>]|\?\w{1,40}=|@sha\d")
_VARIABLE = re.compile(r"\$(?:\(\w++\)|\{\w++\})")
_DIGEST = re.compile(r"@sha\d{1,3}:")

_NAME = re.compile(
    r"""
    (?<![\w.-])(?P<name>(?P<flag>-)?+[\w.-]++)
    (?: (?P<pair>\\{0,3}["']?,?\s{0,40}+\\{0,3}["']?[Vv]alue\\{0,3}["']?:\ ?)
      | (?P<quote>\\{0,3}["'])?\]?
        (?:(?P<equals>=>\ ?|=(?!=)|\ {1,20}=>?\ )|(?P<colon>\ ?:[ \t]{0,20}+))
      | (?(flag)(?P<space>["'],\ ?(?=["'])|[ \t]{1,20}+(?:\\\n\s{0,40}+)?)|(?!))
    )
    """,
    re.VERBOSE,
)
_VALUE = re.compile(
    r"""
      \\{1,3}"((?:[^\\\n]|\\{1,8}+(?!"))*+)
    | "((?:[^"\\\n]|\\.)*+)
    | '((?:[^'\n]|'')*+)
    | ((?:[^\s,;&"]|[,&](?![\w.-]{1,40}=)|;(?![\w .-]{1,40}=)|"(?=\w))++)
    """,
    re.VERBOSE,
)
_BARE = 4  # the group of a value without quotes
_PUNCTUATION = ",;&)]}'\\:."
_JUDGED = 256  # characters of a value that decide whether it is hidden
_SCHEME = re.compile(r"(?i:bearer|basic|token|digest|negotiate|apikey) (?=\S)")
_LABEL_PREFIX = re.compile(r"(?<![\w./:-])[a-z\d-]++(?:\.[a-z\d-]++)++/\Z")
_LINE_START = re.compile(r"(?:\A|\n)[ \t]*+(?:- )?\Z")
_LINE_END = re.compile(r"[ \t\r]{0,8}(?:\n|\Z)")
_BLOCK = re.compile(r"[|>][+-]?\n( ++)(\S[^\n]*+(?:\n\1[^\n]*+)*+)")
_RANDOM = re.compile(r"(?=.{6})(?![\d.:TZ-]++$|\S*?://).*?(?:\d|[!#$%^*+@])")
_PROSE = frozenset(
    """a and are argument as can cannot denied empty expired failed flag for forbidden from has
    if in instead invalid is may missing must not option or provided requires set should the to
    unauthorized was when will with""".split()  # noqa: SIM905
)

# Most cells and labels are one word, which is a credential only if it starts like a token.
_PLAIN_WORD = re.compile(rf"(?!{'|'.join(start for start, _ in _TOKENS)})[\w-]*+", re.ASCII)
# Whatever the patterns above can find contains one of these, in lower case.
_HINT = re.compile(
    "|".join(
        [
            NAME_HINTS,
            *(start.lower() for start, _ in _TOKENS),
            r"@|bearer |basic |hook|telegram|sig=|signature=|identified by|\.[a-z\d]{16}",
            r" -[pau]",
        ]
    )
)


def find_credentials(text: str) -> list[Span]:
    """Where the text holds credentials. The spans may overlap, and are in no order."""
    if _PLAIN_WORD.fullmatch(text) or not _HINT.search(text.lower()):
        return []
    spans = [found.span() for found in _SHAPE.finditer(text)]
    if not (" " in text or "=" in text or ":" in text or "/" in text):
        return spans
    spans += (found.span(found.lastindex or 0) for found in _IN_CONTEXT.finditer(text))
    spans += _named_values(text)
    if "-----BEGIN" in text:
        spans += _private_keys(text)
    if "@" in text:
        spans += _url_passwords(text)
    if " -" in text:
        spans += _program_passwords(text)
    return [(start, end) for start, end in spans if not _is_hidden(text[start:end])]


def _is_hidden(value: str) -> bool:
    """Also where the mark was cut to fit the screen."""
    return HIDDEN.startswith(value.rstrip("….")) or value == HIDDEN


def _private_keys(text: str) -> Iterator[Span]:
    end = 0
    while begin := PEM_BEGIN.search(text, end):
        closing = PEM_END.search(text, begin.end())
        end = closing.end() if closing else len(text)
        yield begin.start(), end


def _url_passwords(text: str) -> Iterator[Span]:
    for url in _URL.finditer(text):
        start, end = url.span(1)
        if text.find("@", start, end) < 0:
            continue
        if token := _URL_TOKEN.match(text, start, end):
            after = text[token.end() : token.end() + 16]
            if after.startswith(("@", ":@", ":x-oauth-basic@")) and not _DIGEST.match(after):
                yield token.span()
        if not (user := _URL_USER.match(text, start, end)):
            continue
        # A password that nobody escaped may hold any character, `@` and `/` among them.
        first = text.find("@", user.end(), end)
        if first >= 0 and not _DIGEST.match(text, first):
            rest = _AFTER_URL_HOST.search(text, first + 1, end)
            last = text.rfind("@", first, rest.start() if rest else end)
            if not _VARIABLE.fullmatch(text, user.end(), last):
                yield user.end(), last


def _program_passwords(text: str) -> Iterator[Span]:
    for program in _PROGRAM.finditer(text):
        flag = PASSWORD_FLAGS[program[1]]
        at = text.find(f" {flag}", program.end(1), program.end(2))
        if at < 0:
            continue
        at += len(flag) + 1
        at += text.startswith(" ", at) and not takes_joined_password(program[1])
        start, end = _value_at(text, at, at + _JUDGED)
        if not text.startswith("-", start) and is_secret_variable("password", text[start:end]):
            user, colon, password = text[start:end].partition(":")
            if flag != "-u":
                yield start, end
            elif is_secret_variable("password", password):
                yield start + len(user + colon), end


def takes_joined_password(program: str) -> bool:
    """Whether a word after the program's `-p` is something else, such as a database."""
    return program.startswith(("mysql", "mariadb"))


def _value_at(text: str, start: int, limit: int) -> Span:
    if not (value := _VALUE.match(text, start, limit)):
        return start, start
    start, end = value.span(value.lastindex or 0)
    if text.startswith(HIDDEN, start) and value.lastindex == _BARE:
        return start, start + len(HIDDEN)
    if value.lastindex == _BARE:
        kept = value[0].rstrip(_PUNCTUATION)
        end = (
            start + len(kept) + (kept.startswith("$(") and text.startswith(")", start + len(kept)))
        )
    return start, end


def _named_values(text: str) -> Iterator[Span]:
    position = 0
    while found := _NAME.search(text, position):
        name, at = found["name"], found.end()
        position = at
        if not (suspicion := suspicion_of(name)):
            continue
        strong = suspicion is Suspicion.STRONG
        if found["colon"] and strong and (block := _BLOCK.match(text, at)):
            yield block.span(2)
            position = block.end()
            continue
        scheme = _SCHEME.match(text, at) if "auth" in name.lower() else None
        at = scheme.end() if scheme else at
        start, end = _value_at(text, at, at + _JUDGED)
        if start < end and (scheme or _is_credential(found, start, end)):
            start, position = _value_at(text, at, len(text))
            if not scheme or is_secret_variable("token", text[start:position]):
                yield start, position


def _is_credential(found: re.Match[str], start: int, end: int) -> bool:
    text, name = found.string, found["name"]
    value, quoted = text[start:end], start > found.end()
    if found["pair"]:
        return is_secret_variable(name, value)
    if not quoted and value.lower() in _PROSE:
        return False
    if found["space"]:
        return value[0] not in "-<>|" and is_secret_variable(name, value)
    near = max(0, found.start() - 80), found.start()
    if found["equals"]:
        is_label = text.endswith("/", *near) and _LABEL_PREFIX.search(text, *near)
        return not is_label and name not in ("key", "Key") and is_secret_variable(name, value)
    if not is_secret_field(name, value) or (not quoted and value[0] in "{[(|>"):
        return False
    if quoted or found["quote"]:
        return True
    if found["colon"] == ":":
        # As Go prints a struct, unlike an image's tag, a host's port or a part of an ARN.
        is_field = name[0].isupper() or name == "password"
        return is_field and suspicion_of(name) is Suspicion.STRONG and not text.endswith(":", *near)
    # After a colon there is mostly prose, as in `cannot get token: connection refused`.
    if _LINE_START.search(text[near[0] : near[1]]) and _LINE_END.match(text, end):
        return True
    return bool(_RANDOM.match(value))
