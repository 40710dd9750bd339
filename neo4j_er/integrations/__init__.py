"""Faces of the resolver for other tools. Each needs its own extra."""
