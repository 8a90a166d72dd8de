"""`--authorized-keys`. `test_openssh.py` holds the same lines to sshd itself."""

import asyncssh
import pytest

from dicebox.server.acceptor import address_of
from dicebox.server.ssh.authorized_keys import AuthorizedKeys
from tests.server.hosting import HOST, new_key
from tests.server.key_lines import ADMITTED, NOT_ENFORCED, REFUSED

KEY, OTHER = new_key(), new_key()


def written(key):
    return key.export_public_key().decode().strip()


def listing(path, line):
    path.write_text(f"{written(OTHER)}\n{line}\n", encoding="utf-8")
    return AuthorizedKeys(path)


@pytest.mark.parametrize("host", [HOST, f"::ffff:{HOST}"])
def test_each_line_admits_or_is_passed_over_aloud(tmp_path, caplog, host):
    for line in ADMITTED + REFUSED + NOT_ENFORCED:
        caplog.clear()
        keys = listing(tmp_path / "keys", line.format(key=written(KEY)))
        assert keys.admits(KEY, address_of(host)) == (line in ADMITTED), line
        assert keys.admits(OTHER, address_of(host)), line
        if line not in ADMITTED and not line.startswith("#"):
            assert caplog.text.count("line 2, is passed over") == 1, line


def test_from_takes_ipv6_networks(tmp_path):
    keys = listing(tmp_path / "keys", f'from="2001:DB8::/32,!2001:db8:0::7" {written(KEY)}')
    hosts = ("2001:db8::1", "2001:db8::7", "2001:db9::1", HOST)
    assert [keys.admits(KEY, address_of(host)) for host in hosts] == [True, False, False, False]


def test_a_key_must_be_what_its_line_says(tmp_path):
    key = asyncssh.generate_private_key("ssh-rsa", key_size=1024)
    assert listing(tmp_path / "keys", written(key)).admits(key, address_of(HOST))
    misnamed = written(key).replace("ssh-rsa", "ssh-ed25519")
    assert not listing(tmp_path / "keys", misnamed).admits(key, address_of(HOST))
