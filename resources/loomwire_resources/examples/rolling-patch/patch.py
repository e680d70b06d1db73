"""Stands in for a package manager, and changes nothing."""

import sys

print(f"Patched {sys.argv[1]}. It is restarting.")
