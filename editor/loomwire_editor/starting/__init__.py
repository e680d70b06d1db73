"""What is asked before a run starts: whether the flow is trusted, and its input."""
