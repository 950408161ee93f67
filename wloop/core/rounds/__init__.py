"""What every kind of round shares: a policy's shape, its steps, and how rounds begin and end."""
