"""This computer: git, child processes, the sandbox, notifications."""
