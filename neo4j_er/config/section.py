"""What every table of the config has in common."""

from pydantic import BaseModel, ConfigDict


class Section(BaseModel):
    """One TOML table. Its defaults are in the commented files of `data/config`, not in code."""

    model_config = ConfigDict(extra="forbid", frozen=True)
