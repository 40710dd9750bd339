"""`check`: invariants 1 to 5. What it finds, it confirms under the lock, so writers cause no false alarm."""

from collections.abc import Callable, Iterator
from functools import partial

from neo4j_er.operations import auditing, filing
from neo4j_er.operations.auditing import Audit
from neo4j_er.operations.collecting import rare_collections
from neo4j_er.operations.tenant import Tenant
from neo4j_er.operations.workspace import View
from neo4j_er.results import CheckReport, Violation
from neo4j_er.store import entities, integrity, mentions, sources
from neo4j_er.store.integrity import Fault

_ENTITIES_AT_ONCE = 1_000
_MENTIONS_AT_ONCE = 5_000
_MOST_REPORTED = 100


@rare_collections()
def check(tenant: Tenant) -> CheckReport:
    # Taking the lock refuses a tenant in the middle of a job.
    last_write = tenant.write(_last_write, commit=False)
    audit = _audit_entities(tenant)
    faults = audit.faults
    # The two sums are comparable only if nobody wrote meanwhile.
    if not faults and tenant.read(filing.filed_sum) != audit.keys and tenant.read(_last_write) == last_write:
        faults.append((2, tenant.name, "has key nodes that differ from its entities' keys"))
    for names in _source_pages(tenant):
        if len(faults) < _MOST_REPORTED:
            faults += _confirmed(tenant, partial(auditing.of_sources, names=names))
    faults += _confirmed(tenant, lambda view: integrity.of_tenant(view.tx))
    reported = sorted(faults, key=tuple)[:_MOST_REPORTED]
    violations = [Violation(invariant=n, subject=id, problem=text) for n, id, text in reported]
    return CheckReport(ok=not faults, entities=audit.entities, mentions=audit.mentions, violations=violations)


def _last_write(view: View) -> list[str]:
    return view.state.tokens[-1:]


def _audit_entities(tenant: Tenant) -> Audit:
    total, after = Audit(), tenant.ids.prefix("e")
    while ids := tenant.read(partial(_entities_after, after=after)):
        look, after = partial(auditing.of_entities, ids=ids), ids[-1]
        if (page := tenant.read(look)).faults:
            page = tenant.write(look, commit=False)
        total.faults = [*total.faults, *page.faults][:_MOST_REPORTED]
        total.entities += page.entities
        total.mentions += page.mentions
        total.keys += page.keys
    return total


def _entities_after(view: View, after: str) -> list[str]:
    return mentions.holding(view.tx, entities.page(view.tx, after, _ENTITIES_AT_ONCE), _MENTIONS_AT_ONCE)


def _confirmed(tenant: Tenant, look: Callable[[View], list[Fault]]) -> list[Fault]:
    """A long look is taken without the lock, and again with it only if it finds something."""
    return tenant.read(look) and tenant.write(look, commit=False)


def _source_pages(tenant: Tenant) -> Iterator[list[str]]:
    names: list[str] = []
    while names := tenant.read(
        lambda view: sources.page(view.tx, names[-1] if names else None, _MENTIONS_AT_ONCE)
    ):
        yield names
