"""The debugger in the window, and in `cases` the flow's tests."""
