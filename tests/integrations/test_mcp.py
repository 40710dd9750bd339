import asyncio
import json
import re
import sys

from mcp import Client, StdioServerParameters

from neo4j_er.integrations.mcp import memory_server
from tests.building import document, firm, person
from tests.reviewing import doubtful, graph


def talk(server, conversation):
    """Runs conversation(client, call), where `call` checks how a tool fared and gives its text."""

    async def run():
        async with Client(server) as client:

            async def call(tool, fails=False, **arguments):
                result = await client.call_tool(tool, arguments)
                assert bool(result.is_error) == fails, result.content
                return result.content[0].text

            await conversation(client, call)

    asyncio.run(run())


def test_an_agent_remembers_answers_and_splits_over_stdio(driver, address, tenant):
    er, ids = doubtful(driver, tenant)
    chat = document("chat/1", person("Ines Varga"), firm("Norvik Pumps"), relations=[(0, "works at", 1)])

    async def conversation(_, call):
        ines = re.search(r"m0: (\S+)", await call("remember", document=chat))[1]
        assert "stored already" in await call("remember", document=chat)
        for name in ("Ines Varga", ines):
            assert "Ines Varga WORKS_AT Norvik Pumps" in await call("look_up", name=name)
        assert "open questions" in await call("look_up", name=ids["m"])

        a, b = re.match(r"a=(\S+) b=(\S+)", await call("open_questions", entity=ids["m"])).groups()
        merge = re.search(r"`split` (\S+)\.", await call("answer", a=a, b=b, same=True, reason="told so"))[1]
        assert [(v.actor, v.note) for v in er.verdicts()] == [("helper", "told so")]
        assert "answered already" in await call("answer", fails=True, a=a, b=b, same=False, reason="no")
        assert "Now apart" in await call("split", id=merge, reason="two people")
        assert er.show(a).id != er.show(b).id
        assert await call("open_questions", entity=a) == "No question is open."

    arguments = ["-m", "neo4j_er", "mcp", "--tenant", tenant, "--actor", "helper"]
    talk(StdioServerParameters(command=sys.executable, args=arguments, env=address.env()), conversation)


def test_the_tools_carry_hints_and_reach_no_further(driver, tenant):
    er, ids = doubtful(driver, tenant)
    elsewhere = er.for_tenant(f"{tenant}-other")
    theirs = elsewhere.resolve("Ines Varga", "Person").id
    before = graph(er)

    async def conversation(client, call):
        tools = (await client.list_tools()).tools
        assert {t.name: (t.annotations.read_only_hint, t.annotations.destructive_hint) for t in tools} == {
            "remember": (False, False),
            "look_up": (True, None),
            "open_questions": (True, None),
            "answer": (False, True),
            "split": (False, True),
        }
        assert "tenant" not in json.dumps([tool.input_schema for tool in tools])
        assert theirs not in await call("look_up", name="Ines Varga", tenant=elsewhere.tenant)
        assert "unknown" in await call("look_up", fails=True, name=theirs)
        assert "does not wait" in await call(
            "answer", fails=True, a=ids["j"], b=ids["m"], same=True, reason="x"
        )
        assert "new `source`" in await call("remember", fails=True, document=document("j", person("Other")))
        assert "mentions" in await call("remember", fails=True, document={"source": "s", "mentions": [{}]})

    talk(memory_server(er), conversation)
    assert graph(er) == before


def test_results_stay_short(driver, tenant):
    er, _ = doubtful(driver, tenant)
    wordy = firm(
        "Norvik Pumps", description="pumps " * 9000, properties={f"p{n}": "v" * 300 for n in range(99)}
    )

    async def conversation(_, call):
        crowd = document("crowd", wordy, *(firm(f"Depot {n}") for n in range(60)))
        assert "and 41 more" in await call("remember", document=crowd)
        assert 500 < len(await call("look_up", name="Norvik Pumps")) <= 4000

    talk(memory_server(er), conversation)
