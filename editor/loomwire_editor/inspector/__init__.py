"""The panel that edits what is selected, with forms made from the kinds' models."""
