"""What `redact` hides in text, and what it leaves as evidence."""

import contextlib
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fleettui.model.secrets import HIDDEN, LogRedactor, redact
from fleettui.model.text import printable, shortened
from fleettui.ui.lines import fit, wrap

FAKE = "Fake0" * 8
# In pieces, so that no scanner takes this file for a leak.
BEGIN, END = (f"-----{edge} RSA PRIVATE" + " KEY-----" for edge in ("BEGIN", "END"))
TOKENS = [
    *(start + FAKE for start in ("ghp_", "github_pat_", "glpat-", "xoxb-1", "AIza", "ya29.")),
    *(start + FAKE for start in ("hvs.", "sk_live_", "sk-", "npm_", "k8s-aws-v1.", "sha256~")),
    f"eyJ{FAKE}.{FAKE}.{FAKE}",
    "AKIA" + "FAKE" * 4,
    "fake00." + "fake" * 3 + "0000",
    "s." + FAKE[:24],
    "LS0tLS1CRUdJTi" + "BSU0Eg" + FAKE,
    f"{BEGIN}\n{FAKE}\n{END}",
]
# `§` is where the secret stands.
PLACES = [
    "postgres://app:§@db.shop:5432/orders?sslmode=require",
    "redis://:§@cache:6379",
    "sqlserver://me@corp:§@db",
    "redis://:§@one,redis://:§@two",
    'Get "https://app:§@api.test/v1": EOF',
    "jdbc:postgresql://db/orders?user=app&password=§&ssl=true",
    "jdbc:sqlserver://db;user=app;password=§;encrypt=true",
    "jdbc:oracle:thin:app/§@db:1521/orders",
    "Server=db;Pwd=§;User Id=app",
    "host=db password=§ dbname=orders",
    "app:§@tcp(db:3306)/orders",
    "dial app:§@db.shop:5432 failed",
    "https://blob.test/a?sv=1&sig=§",
    "https://hooks.slack" + ".com/services/§",
    "PGPASSWORD=§ psql -h db",
    "export AWS_SECRET_ACCESS_KEY='§'; run",
    "STRIPE_KEY=§",
    "SECRET_KEY_BASE=§",
    "DB_PASSWORD_PROD=§",
    "run --token=§ --verbose",
    "run --password § --verbose",
    'run --client-secret "§"',
    "java -Djavax.net.ssl.keyStorePassword=§ -jar app.jar",
    'args ["--api-key", "§"]',
    "mysql -u root -p§ orders",
    "redis-cli -h cache -a § ping",
    "curl -sf -u app:§ http://api",
    "curl -H 'Authorization: Bearer §' http://api",
    "Authorization: token §",
    "X-Api-Key: §",
    '{"password":"§","user":"app"}',
    r"{\"apiKey\": \"§\"}",
    '{"name":"DB_PASSWORD","value":"§"}',
    'EnvVar{Name:"API_TOKEN", Value:"§"}',
    "- name: DB_PASSWORD\n  value: §\n",
    "{User:app Password:§}",
    "db:\n  password: §\n  host: db",
    "password: |\n  §\nhost: db",
    "password = §",
    "login failed with password: § for app",
    "CREATE USER app WITH PASSWORD '§'",
]
LOOK_ALIKES = [
    "DB_HOST=db.shop.svc:5432",
    "postgres://app@db.shop:5432/orders",
    "http://api:8080/users?mail=a@b.test",
    "ssh://git@git.test:team/repo@v1",
    'secret "db" not found',
    "couldn't find key password in Secret shop/db",
    "failed to get secret: db-credentials-2",
    "secretName: db-tls",
    "secret: db-tls",
    "--token-file=/var/run/token",
    "--tls-key=/etc/tls/tls.key",
    "--password-stdin registry.test",
    "--authorization-mode=Node,RBAC --anonymous-auth=false",
    "--enable-bootstrap-token-auth=true",
    "the flag --token is required",
    "TOKEN_URL=https://login.test/token",
    "TOKEN_TTL=3600s",
    "PASSWORD_FILE=/run/secrets/db",
    "PASSWORD=$(DB_PASSWORD) TOKEN=${TOKEN} SECRET=$SECRET",
    "postgres://app:$(DB_PASSWORD)@db/orders",
    "KEYCLOAK_URL=http://keycloak:8080",
    "AUTHOR=someone MONKEY=patch BYPASS=cache max_tokens=40000",
    "AUTH_SERVICE=auth.shop:9000",
    "registry.test/app:1.2@sha256:" + "ab12" * 16,
    "docker-pullable://registry.test:5000/app@sha256:" + "ab12" * 16,
    "oci://app:v1@sha256:" + "ab12" * 16,
    "registry.test/vault-token:1.2.3",
    "failed to fetch service account token: connection refused",
    "failed to fetch oauth token: 401 Unauthorized",
    "invalid bearer token.",
    'Bearer realm="https://auth.test/token"',
    "automountServiceAccountToken: false",
    "app=token-service,auth=enabled,example.test/secret=db",
    "topologyKey: topology.kubernetes.io/zone",
    "--topology-key=zone key=dedicated",
    "key: node.kubernetes.io/not-ready",
    "arn:aws:secretsmanager:eu-west-1:1234:secret:db-AbC123",
    "system:serviceaccount:shop:token-refresher",
    "web-01.17a8b3c4d5e6f708 webapp.17a8b3c4d5e6f708",
    "mysql -u root -p orders",
    "-----BEGIN CERTIFICATE-----\nMIIB\n-----END CERTIFICATE-----",
]

secrets = st.from_regex(r"[A-Z][a-z]{3}[0-9][A-Za-z0-9]{6,30}", fullmatch=True)
fragments = st.sampled_from(
    [
        *"=:@/ \n\"'\\,;&-[]",
        *("://", "token", "--password", "Bearer ", "Authorization", "value", "mysql ", " -p"),
        *("a1B2c3", "name", HIDDEN, BEGIN, END, "eyJ" + FAKE, "$(X)", "|\n  ", "…"),
    ]
)


@pytest.mark.parametrize("place", PLACES)
def test_only_the_credential_is_hidden(place):
    assert redact(place.replace("§", FAKE)) == place.replace("§", HIDDEN)


@pytest.mark.parametrize("token", TOKENS, ids=range(len(TOKENS)))
def test_tokens_are_known_by_their_shape(token):
    assert redact(token) == HIDDEN
    assert redact(f"got ({token}) back") == f"got ({HIDDEN}) back"


@pytest.mark.parametrize("password", ["p@ss", "a/b#c?d", "a:b", "100%!", "x'y\"z", "пароль", "12"])
def test_a_password_in_a_url_may_hold_anything(password):
    assert redact(f"amqp://app:{password}@mq:5672/v") == f"amqp://app:{HIDDEN}@mq:5672/v"


@pytest.mark.parametrize("text", LOOK_ALIKES)
def test_look_alikes_stay(text):
    assert redact(text) == text


def test_a_short_known_value_is_hidden_only_as_a_word():
    assert redact("4711 on node-47110", ["4711", "on"]) == f"{HIDDEN} on node-47110"


@given(st.lists(st.sampled_from(PLACES + LOOK_ALIKES), min_size=1, max_size=4), secrets)
def test_no_neighbour_lets_a_secret_through(places, secret):
    assert secret not in printable("\n".join(places).replace("§", secret))


@given(st.lists(fragments, max_size=14).map("".join))
def test_a_second_pass_changes_nothing(text):
    assert redact(redact(text)) == redact(text)
    assert printable(printable(text)) == printable(text)


@given(st.sampled_from(PLACES), st.integers(1, 70))
def test_cutting_and_wrapping_show_no_part_of_a_secret(place, width):
    text = place.replace("§", FAKE * 3)
    wrapped = "".join(part for line in wrap([(text, "")], width) for part, _ in line)
    for shown in (fit(text, width), fit(text, width, keep_end=True), shortened(text, width)):
        assert "Fak" not in shown + wrapped


@pytest.mark.parametrize(
    "unit",
    [
        *("a", "token", "token:", "token=", "auth=1,", "://", "://a:", "a:@", "--token ", "eyJ"),
        *("Bearer ", "mysql -", " ", BEGIN, 'token="', "secret: |\n ", "\\", "a.b/token=", "sk-"),
    ],
)
def test_time_grows_with_the_length_and_no_faster(unit):
    def seconds(length):
        text = "token @ " + unit * (length // len(unit))
        started = time.process_time()
        redact(text)
        return time.process_time() - started

    for _ in range(3):
        with contextlib.suppress(AssertionError):
            assert seconds(40_000) < 24 * seconds(5_000) + 0.01
            return
    pytest.fail("eight times the text took far more than eight times as long")


@pytest.mark.parametrize("prefix", ["", "12:00:00 INFO "])
def test_a_key_in_a_log_is_hidden_line_by_line(prefix):
    body = ["Fake" * 16, "Fake" * 16, "Fake=="]
    redactor = LogRedactor()
    shown = [redactor.redact(prefix + line) for line in ("start", BEGIN, *body, END, "ready")]
    assert "Fake" not in "".join(shown)
    assert (shown[0], shown[-1]) == (f"{prefix}start", f"{prefix}ready")


def test_a_log_may_hold_half_a_key():
    redactor = LogRedactor()
    lines = ["Fake" * 16, "Fake==", END, f"expected {BEGIN}", "cannot start"]
    shown = [redactor.redact(line) for line in lines]
    assert shown == [HIDDEN, HIDDEN, END, f"expected {HIDDEN}", "cannot start"]
