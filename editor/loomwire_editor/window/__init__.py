"""The main window: its frame, its commands, and the Design view."""
