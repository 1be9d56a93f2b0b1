"""What `without_secrets` hides in objects, and which values are looked for in their messages."""

import base64
import copy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fleettui.model.secrets import HIDDEN, redact, redact_judgement, secrets_of, without_secrets
from fleettui.model.verdict import Judgement, Status, Verdict
from tests.support import objects

FAKE = "not-a-real-one-1"


def containers(secret):
    header = {"name": "Authorization", "value": secret}
    return [
        {"env": [{"name": "DB_PASSWORD", "value": secret}]},
        {"env": [{"name": "apiKey", "value": secret}]},
        {"env": [{"name": "DB", "value": f"postgres://app:{secret}@db/orders"}]},
        {"args": [f"--token={secret}", "-v"]},
        {"args": ["--password", secret, "-v"]},
        {"command": ["redis-cli"], "args": ["-a", secret]},
        {"command": ["/bin/mysql", f"-p{secret}"]},
        {"command": ["sh", "-c", f"API_TOKEN={secret} run --password {secret} -v"]},
        {"livenessProbe": {"httpGet": {"httpHeaders": [header]}}},
        {"lifecycle": {"preStop": {"exec": {"command": ["drain", "--token", secret]}}}},
    ]


def holders(container):
    for part in ("containers", "initContainers", "ephemeralContainers"):
        yield {"kind": "Pod", "spec": {"containers": []} | {part: [container]}}
    yield {"kind": "Deployment", "spec": {"template": {"spec": {"containers": [container]}}}}
    yield {"kind": "Job", "spec": {"workers": [{"sidecar": container}]}}


@pytest.mark.parametrize(
    ("given_", "shown"), list(zip(containers(FAKE), containers(HIDDEN), strict=True))
)
def test_a_containers_secrets_are_hidden_wherever_it_stands(given_, shown):
    for obj, expected in zip(holders(given_), holders(shown), strict=True):
        before = copy.deepcopy(obj)
        assert without_secrets(obj) == expected
        assert obj == before
        assert redact(f"refused {FAKE}.", secrets_of(obj)) == f"refused {HIDDEN}."


def test_the_fields_of_a_custom_resource_are_hidden_by_their_names():
    spec = {"adminPassword": 123456, "clientSecret": "words", "tlsSecret": "web-tls"}
    expected = spec | {"adminPassword": HIDDEN, "clientSecret": HIDDEN}
    assert without_secrets({"spec": spec}) == {"spec": expected}


def test_evidence_stays():
    values = {
        "DB_HOST": "db.shop:5432",
        "TOKEN_URL": "https://login.test/token",
        "PASSWORD_FILE": "/run/secrets/db",
        "GOOGLE_APPLICATION_CREDENTIALS": "/var/run/key.json",
        "KEYCLOAK_URL": "http://keycloak",
        "AUTHOR": "someone",
        "DB_PASSWORD": "",
    }
    reference = {"secretKeyRef": {"name": "db", "key": "password"}}
    env = [{"name": name, "value": value} for name, value in values.items()]
    container = {
        "env": [*env, {"name": "API_TOKEN", "valueFrom": reference}],
        "args": ["--token-file", "/var/token", "--use-token", "--port", "80", "--token=$(TOKEN)"],
    }
    pod = objects.pod(
        "web",
        labels={"token": "issuer", "auth": "ldap"},
        containers=[container],
        tolerations=[{"key": "auth", "value": "only"}],
        topologySpreadConstraints=[{"topologyKey": "zone", "matchLabelKeys": ["app"]}],
        volumes=[{"name": "tls", "secret": {"secretName": "web-tls"}}],
    )
    assert without_secrets(pod) == pod


@pytest.mark.parametrize(
    ("name", "value"),
    [("PASSWORD", "app"), ("PASSWORD", "postgres"), ("PASSWORD", "orders"), ("SECRET", "web-tls")],
)
def test_a_value_that_is_also_a_plain_word_is_hidden_only_where_it_is_set(name, value):
    pod = objects.pod("orders-0", containers=[{"env": [{"name": name, "value": value}]}])
    pod["status"]["message"] = f'"{value}" not found'
    shown = without_secrets(pod)
    assert shown["spec"]["containers"][0]["env"][0]["value"] == HIDDEN
    assert shown["status"] == pod["status"]


@pytest.mark.parametrize("password", [FAKE, "swordfish", "123456", "several plain words"])
def test_a_verdict_does_not_repeat_a_password(password):
    pod = objects.pod("web", containers=[{"env": [{"name": "PASSWORD", "value": password}]}])
    plain = Judgement([Verdict(Status.HEALTHY, "2 of 2 pods available", "a/b")])
    assert redact_judgement(plain, pod) is plain
    telling = Judgement([Verdict(Status.DEGRADED, f"login with {password} refused", "a/b")], 5.0)
    expected = Judgement((Verdict(Status.DEGRADED, f"login with {HIDDEN} refused", "a/b"),), 5.0)
    assert redact_judgement(telling, pod) == expected


def test_a_secret_keeps_only_the_annotations_that_say_where_it_is_from():
    kept = {"projectsveltos.io/owner-kind": "ClusterProfile", "projectsveltos.io/owner-name": "db"}
    others = {"tool.test/owner-token": "words", "tool.test/owner-name": '{"a": "b"}', "copy": "x"}
    secret = {"apiVersion": "v1", "kind": "Secret", "metadata": {"annotations": kept | others}}
    secret["data"] = {"a": base64.b64encode(FAKE.encode()).decode()}
    shown = without_secrets({"kind": "Bundle", "spec": {"resources": [secret]}})
    [shown] = shown["spec"]["resources"]
    assert shown["metadata"]["annotations"] == kept | dict.fromkeys(others, HIDDEN)
    assert shown["data"] == {"a": HIDDEN}
    assert FAKE in secrets_of(secret)


words = st.sampled_from(
    [
        *("name", "value", "kind", "Secret", "apiVersion", "v1", "data", "metadata", "annotations"),
        *("args", "command", "mysql", "curl", "-u", "-p", "--token", "password", "spec", FAKE),
    ]
)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | words | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(words, inner, max_size=4),
)


@given(st.dictionaries(words, values, max_size=5))
def test_any_object_can_be_redacted_and_a_second_pass_changes_nothing(obj):
    secrets_of(obj)
    assert without_secrets(without_secrets(obj)) == without_secrets(obj)
