"""The tree that shows values, and opening or saving the files among them."""
