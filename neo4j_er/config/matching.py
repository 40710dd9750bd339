"""How evidence becomes a decision, and what the domain says about identity."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from neo4j_er.config.section import Section

Band = Annotated[float, Field(gt=0, le=1)]
Weight = Annotated[float, Field(allow_inf_nan=False)]


class MatchingSection(Section):
    """All but `embed` change decisions from now on, and not the shape of what is stored."""

    join: Band
    review: Band
    scorer: Literal["model", "exact", "cascade", "consolidate", "signals", "blend"]
    embed: Literal["passage", "name"]
    weights: dict[str, Weight]

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.review > self.join:
            raise ValueError(f"review ({self.review}) must not be above join ({self.join})")
        return self


class IdentitySection(Section):
    unique_keys: tuple[str, ...]
    single_valued_keys: tuple[str, ...]
    fixed_properties: tuple[str, ...]
    one_valued_properties: tuple[str, ...]
    one_valued_predicates: tuple[str, ...]
