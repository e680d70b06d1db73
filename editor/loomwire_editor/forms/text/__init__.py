"""The text box of the forms, which highlights and completes expressions."""
