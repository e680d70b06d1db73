"""What a scene is made of. An item holds an id, and reads the rest from the sheet when it paints."""
