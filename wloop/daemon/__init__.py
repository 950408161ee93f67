"""What happens: intake, watching, rounds, answers, publishing and fix loops."""
