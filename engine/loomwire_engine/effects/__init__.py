"""What actions share when they work outside Loomwire: their context, secrets, servers and spooled bytes."""
