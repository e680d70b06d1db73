"""Following and steering stored runs: the Runs view, and the run bar and ledger of an open flow."""
