"""What to set aside or repair in extractor output. The document itself is never changed."""

from neo4j_er.cleaning.cleaner import Cleaned, Cleaner

__all__ = ["Cleaned", "Cleaner"]
