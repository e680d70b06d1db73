"""Forms and expression fields: an editor for each role that a setting can have. None of them knows the document."""
