"""The window's client of the store, its worker process, and the controls for both that several views show."""
