"""What the shipped examples need in order to run. Nothing here loads Qt."""
