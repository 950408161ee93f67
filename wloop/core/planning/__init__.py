"""What happens next on a pull request, and what the person can do to it."""
