"""Git, run so that nothing in a pull request can run or configure anything."""
