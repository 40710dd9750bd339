from neo4j_er.integrations.schema import without_bookkeeping


def typed(*names):
    return [{"property": name, "type": "STRING"} for name in names]


def test_a_schema_keeps_only_what_is_not_ours():
    job = {"start": "Person", "type": "WORKS_AT", "end": "Firm"}
    schema = {
        "node_props": {"Person": typed("name", "er_id"), "Tombstone": typed("name")},
        "rel_props": {"WORKS_AT": typed("er_start"), "HIRED": typed("on"), "SAME_AS": typed("status")},
        "relationships": [job, job | {"type": "SAME_AS"}, job | {"start": "Tombstone"}],
        "metadata": {"index": []},
    }
    assert without_bookkeeping(schema) == {
        "node_props": {"Person": typed("name")},
        "rel_props": {"HIRED": typed("on")},
        "relationships": [job],
        "metadata": {"index": []},
    }
