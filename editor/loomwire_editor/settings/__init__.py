"""The Settings dialog, and publishing."""
