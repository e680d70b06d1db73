"""An open flow and its edits. This is the one truth that the canvas and the panels follow."""
