"""Which mentions are one thing: evidence, vetoes, scores and decisions, all without a database."""
