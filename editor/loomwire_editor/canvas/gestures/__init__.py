"""What a drag does. Each gesture is an object that starts, then ends or is cancelled."""
