from datetime import UTC, datetime

import pytest

from neo4j_er import InputError
from neo4j_er.documents import parse_document

NINE = datetime(2026, 3, 2, 9, tzinfo=UTC)


@pytest.mark.parametrize("given", ["2026-03-02T10:00:00+01:00", "2026-03-02 09:00", NINE, NINE.timestamp()])
def test_a_time_is_read_as_utc(given):
    assert parse_document({"source": "d", "observed_at": given}, "test").observed_at == NINE


@pytest.mark.parametrize("given", [2026, "2026", "20260302", 46083.5, "03/02/2026"])
def test_what_is_not_plainly_a_time_is_refused(given):
    with pytest.raises(InputError, match="observed_at"):
        parse_document({"source": "d", "observed_at": given}, "test")
