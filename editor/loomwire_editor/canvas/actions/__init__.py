"""What keys and menus do on a canvas, each to the selection."""
