"""Times wloop beside its nearest peer. docs/performance.md gives the method."""
