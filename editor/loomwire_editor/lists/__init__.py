"""Lists of rows, and the search field that steers one."""
