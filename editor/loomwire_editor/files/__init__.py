"""Open flows and their files: saving, changes from outside, and work that a crash left behind."""
