"""One stored run, drawn on the version that it ran."""
