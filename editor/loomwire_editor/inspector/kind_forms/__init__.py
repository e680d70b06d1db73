"""What the forms of a few kinds have beyond their models: names to pick from, and what a setting comes to."""
