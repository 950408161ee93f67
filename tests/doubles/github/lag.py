"""GitHub does some of its work after it has answered. Here the delay is counted in reads, so no test has to sleep."""


class Lag:
    def __init__(self):
        self.reads = 0  # so many reads after a change still give the old value
        self._shown = {}

    def shown(self, key, value, at_first):
        old, stale_reads = self._shown.get(key, (at_first, 0))
        is_stale = old != value and stale_reads < self.reads
        self._shown[key] = (old, stale_reads + 1) if is_stale else (value, 0)
        return self._shown[key][0]
