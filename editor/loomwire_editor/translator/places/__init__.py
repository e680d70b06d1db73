"""Leads from a sentence to its place in Loomwire, and from a place to its sentence."""
