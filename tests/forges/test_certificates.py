"""A forge behind a company's own root certificate."""

import ssl
import subprocess

import pytest

from tests.doubles.github import GitHub
from tests.forges.samples import BASE, CHANGE, address
from tests.programs import clean_environment, program
from wloop.core.errors import NeedsUser, TryLater
from wloop.system.git.fetch import fetch_revision
from wloop.system.git.repository import Repository


@pytest.fixture
def github(tmp_path):
    """Like those of common proxies, its root has constraints that are not marked critical."""

    def certify(name, *options):
        key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", f"{name}.key"]
        command = ["req", "-x509", "-config", "/dev/null", *key, "-subj", f"/CN={name}", "-out", f"{name}.pem"]
        subprocess.run([program("openssl"), *command, *options], cwd=tmp_path, check=True, capture_output=True)

    certify("root", "-addext", "basicConstraints=CA:TRUE")
    certify("forge", "-CA", "root.pem", "-CAkey", "root.key", "-addext", "subjectAltName=IP:127.0.0.1")
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "forge.pem", tmp_path / "forge.key")
    with GitHub(tmp_path, tls) as github:
        yield github


async def test_the_api_and_git_trust_the_root_in_ssl_cert_file_and_only_then(github, connect, tmp_path):
    repo, root = github.repo("acme/api", BASE), {"SSL_CERT_FILE": str(tmp_path / "root.pem")}
    clone, pull = repo.clone(tmp_path / "clone"), repo.pull(CHANGE)
    with pytest.raises(TryLater, match="CERTIFICATE_VERIFY_FAILED"):
        await connect(github.url, GH_ENTERPRISE_TOKEN=github.token).viewer()
    forge = connect(github.url, GH_ENTERPRISE_TOKEN=github.token, **root)
    pr = await forge.find(address(pull))
    remote, environ = await forge.remote(pr), clean_environment(tmp_path / "home")

    with pytest.raises(NeedsUser, match="SSL_CERT_FILE"):
        await fetch_revision(Repository(clone, environ), remote, pr)
    assert (await fetch_revision(Repository(clone, environ | root), remote, pr)).head == pull.head
