"""The policy in Seatbelt's terms."""

import json
from pathlib import Path

from wloop.system.sandbox.policy import SandboxPolicy

_SEATBELT_BASE = """(version 1)
(deny default)
(allow process-fork process-exec sysctl-read file-read* pseudo-tty ipc-posix-sem ipc-posix-shm)
(allow signal process-info* (target same-sandbox))
(allow file-write-data file-ioctl (regex #"^/dev/(null|zero|ptmx|ttys[0-9]+|fd/[0-9]+)$"))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo" "com.apple.system.logger"))"""
_SEATBELT_LOOPBACK = """(allow network-bind network-inbound (local ip "localhost:*"))
(allow network-outbound (remote ip "localhost:*"))"""
_SEATBELT_NETWORK = """(allow system-socket)
(allow network-outbound (remote ip) (literal "/private/var/run/mDNSResponder"))
(allow mach-lookup (global-name "com.apple.trustd.agent" "com.apple.SystemConfiguration.configd"))"""


def seatbelt_profile(policy: SandboxPolicy, private: Path, *, local_servers: bool) -> str:
    """The last rule that matches decides, so the policy's order carries over."""
    rules = [_SEATBELT_BASE]
    rules += [_SEATBELT_LOOPBACK] if local_servers else []
    rules += [_SEATBELT_NETWORK] if policy.network else []
    for path, access in (policy.paths | {private: "write"}).items():
        below = f"(subpath {json.dumps(str(path), ensure_ascii=False)})"
        rules.append(f"({'deny' if access == 'none' else 'allow'} file-read-data file-read-xattr {below})")
        rules.append(f"({'allow' if access == 'write' else 'deny'} file-write* {below})")
    own_sockets = f"(subpath {json.dumps(str(private), ensure_ascii=False)})"
    rules += ["(allow system-socket (socket-domain AF_UNIX))", f"(allow network-bind network-outbound {own_sockets})"]
    return "\n".join(rules)
