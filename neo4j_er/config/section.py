"""What every table of the config has in common."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, StringConstraints

Term = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class Section(BaseModel):
    """One TOML table. Its defaults are in the commented files of `data/config`, not in code."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)
