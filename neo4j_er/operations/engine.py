"""A config, with the pure parts and the embedder that it calls for."""

import json
from dataclasses import dataclass, replace
from functools import lru_cache

from neo4j_er.cleaning import Cleaner
from neo4j_er.config import Config
from neo4j_er.embedding import Encoder, load_embedder
from neo4j_er.errors import ConfigError, quoted
from neo4j_er.identity.matcher import Matcher
from neo4j_er.store.tenants import State

_REMEDY = "Leave it out to use the tenant's, or run `rebuild` with it to bring the tenant up to it."


@dataclass(frozen=True, slots=True)
class Engine:
    text: str  # the config as the tenant's node records it
    config: Config
    cleaner: Cleaner
    matcher: Matcher
    encoder: Encoder | None
    # The tenant's embedder, if it is an object that this client was not given. Only ingest needs it.
    absent_embedder: str | None = None

    @property
    def embedder(self) -> str | None:
        return self.encoder.name if self.encoder else self.absent_embedder


def text_of(config: Config) -> str:
    return json.dumps(config.overrides(), sort_keys=True)


def engine_of(text: str, encoder: Encoder | None) -> Engine:
    engine = _configured(text)
    return replace(engine, encoder=encoder) if encoder else engine


def engine_for(state: State, tenant: str, text: str | None, encoder: Encoder | None) -> Engine:
    """The engine of a client that was given this config and embedder, unless they do not suit the tenant."""
    engine = engine_of(text or state.config or "{}", encoder)
    if state.config is None:
        return engine
    if engine.text != state.config and (keys := engine.config.differences(_configured(state.config).config)):
        raise ConfigError(
            f"This config differs from the one that shaped tenant {quoted(tenant)} "
            f"in {', '.join(keys)}. {_REMEDY}"
        )
    if engine.embedder == state.embedder:
        return engine
    if encoder:
        raise ConfigError(
            f"Tenant {quoted(tenant)} has the embedder {quoted(state.embedder)}, "
            f"not {quoted(encoder.name)}. {_REMEDY}"
        )
    return replace(engine, encoder=None, absent_embedder=state.embedder)


@lru_cache(maxsize=32)
def _configured(text: str) -> Engine:
    config = Config(**json.loads(text))
    backend, model = config.embedder.backend, config.embedder.model
    encoder = None if backend == "none" else Encoder(load_embedder(backend, model))
    return Engine(text, config, Cleaner(config), Matcher(config), encoder)
