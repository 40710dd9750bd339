"""The verbs: the store and the pure parts, composed."""
