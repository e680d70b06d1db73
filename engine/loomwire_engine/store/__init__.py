"""The database: its tables, and a named query for each thing that is asked of them."""
