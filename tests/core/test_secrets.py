import json

import pytest

from wloop.core.text.secrets import holds_credential, redact

# Put together here, so that no scanner takes this file for a leak.
NOISE = "q7Rt2LmZ9vKc4WbN8sYd1HgF5jPa3XeU6" * 4
BEGIN = "-----BEGIN RSA PRIVATE" + " KEY-----"


@pytest.mark.parametrize(
    ("form", "secret", "kind"),
    [
        ("{}", "ghp_" + NOISE[:36], "a GitHub token"),
        ("GH_TOKEN={}", "github_pat_" + NOISE[:22] + "_" + NOISE[:59], "a GitHub token"),
        ("`{}`", "sk-ant-api03-" + NOISE[:90], "an Anthropic key"),
        ("Bearer {}", "sk-proj-" + NOISE[:90], "an OpenAI key"),
        ("Bearer%20{}", "sk-" + NOISE[:48], "an OpenAI key"),
        ("id: {}", "AKIA" + NOISE[:16].upper(), "an AWS key"),
        ("AWS_SECRET_ACCESS_KEY = '{}'", NOISE[:40], "an AWS key"),
        ("{}", "xoxb-" + "1234567890-" + NOISE[:24], "a Slack token"),
        ("postgres://app:{}@db.internal/app", "hunter2", "a password in a URL"),
        ("redis://:{}@cache", "s3cr%40t", "a password in a URL"),
        (BEGIN + "\n{}-----END", f"{NOISE[:64]}\n{NOISE[:9]}==\n", "a private key"),
        (BEGIN + "\nProc-Type: 4,ENCRYPTED\n\n> {}-----END", f"{NOISE[:64]}\n> ", "a private key"),
    ],
)
def test_a_credential_is_named_by_kind_and_only_it_is_removed(form, secret, kind):
    text = f"See:\n{form.format(secret)}, on line 3."
    assert holds_credential(text, ()) == holds_credential(json.dumps(text), ()) == kind
    assert redact(text, ()) == f"See:\n{form.format('[redacted]')}, on line 3."


@pytest.mark.parametrize(
    "text",
    [
        "Tokens start with `ghp_` or `sk-ant-`; use ghp_" + "x" * 36 + " in the docs.",
        "AKIAIOSFODNN7" + "EXAMPLE, sk-ant-api03-your-key-goes-here-in-full",
        "The task-" + NOISE[:48] + " and sk-learn-compatible-estimator-with-a-very-long-hyphenated-name",
        f"It looks for `{BEGIN}` since 3f786850e387550fdab836ed7e6dc881de23001b.",
        "postgres://user:password@host, postgres://postgres:postgres@db, amqp://u:${PASSWORD}@mq, ftp://u:<pw>@h",
        'f"https://x-access-token:{token}@github.com" or "https://%s:%s@host" or https://u:***@host',
        "ssh://git@github.com:22/a, http://localhost:3000/@ada, http://localhost:3000?to=ada@example.com",
    ],
)
def test_prose_about_credentials_is_no_alarm(text):
    assert holds_credential(text, ()) is None
    assert redact(text, ()) == text


def test_a_known_token_is_found_whatever_its_shape():
    known = ["", "none", "plain.token+1", "token+1-and-more\n"]
    assert holds_credential("none of it", known) is None
    assert holds_credential("xplain.token+1x", iter(known)) == "one of your tokens"
    assert redact("a plain.token+1-and-more b plain.token+1", iter(known)) == "a [redacted] b [redacted]"


def test_redacting_twice_changes_nothing_more():
    once = redact(f"https://ada:ghp_{NOISE[:36]}@example.com", ())
    assert once == redact(once, ()) == "https://ada:[redacted]@example.com"
    assert holds_credential(once, ()) is None
