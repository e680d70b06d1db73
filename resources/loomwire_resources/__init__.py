"""Icons, themes and example flows."""
