"""Colours, fonts, icons and the small widgets that every view shares."""
