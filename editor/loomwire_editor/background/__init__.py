"""Work that is done on other threads, so that the window never waits."""
