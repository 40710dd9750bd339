"""How evidence becomes a decision, and what the domain says about identity."""

from neo4j_er.config.section import Section


class MatchingSection(Section):
    """Changes decisions from now on, but not the shape of what is stored."""

    join: float
    review: float


class IdentitySection(Section):
    fixed_properties: tuple[str, ...]
