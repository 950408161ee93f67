"""The one runner that takes the steps of every kind of round."""
