"""Stored runs in the window: starting them, following them and steering them."""
