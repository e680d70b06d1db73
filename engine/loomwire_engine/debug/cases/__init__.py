"""Flow tests: the file `NAME.test.json`, running its cases, and making a case of a run."""
