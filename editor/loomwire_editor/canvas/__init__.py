"""The drawing: its items, its gestures, and its automatic layout."""
