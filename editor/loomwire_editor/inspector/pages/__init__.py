"""What the inspector shows for each sort of selection."""
