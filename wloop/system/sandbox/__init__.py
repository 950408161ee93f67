"""The operating system's sandbox: bubblewrap on Linux, Seatbelt on macOS."""

from wloop.system.sandbox.running import check_sandbox, private_folder, run_confined
from wloop.system.sandbox.watching import CommandTimedOut

__all__ = ["CommandTimedOut", "check_sandbox", "private_folder", "run_confined"]
