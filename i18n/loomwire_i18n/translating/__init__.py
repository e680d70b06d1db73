"""What translators and the check need. Showing a sentence needs none of it."""
