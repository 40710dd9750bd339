"""Gives our nodes the property that a host expects on all that it reaches."""

from functools import partial

from neo4j_er.operations.tenant import Tenant
from neo4j_er.operations.workspace import Edit
from neo4j_er.store import hosts, sources, tenants

_PADDED_AT_ONCE = 200  # sources


def expect(tenant: Tenant, property: str) -> None:
    """Pads what the tenant holds already. Later writes pad their own nodes."""
    after = None
    while after := tenant.write(partial(_page, property=property, after=after)):
        pass


def _page(edit: Edit, property: str, after: str | None) -> str | None:
    names = [] if edit.state.expected == property else sources.page(edit.tx, after, _PADDED_AT_ONCE)
    if not names:
        edit.state.expected = property
        tenants.save(edit.tx, edit.state)
        return None
    hosts.pad(edit.tx, names, property)
    return names[-1]
