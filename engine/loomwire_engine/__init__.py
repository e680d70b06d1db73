"""Load, validate and run flows."""
