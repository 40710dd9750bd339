"""`mcp`."""

from typing import Annotated

from cyclopts import Parameter

from neo4j_er.cli.options import ConfigFile, Options, Preset


def mcp(
    *,
    tenant: str | None = None,
    config: ConfigFile = None,
    preset: Preset = None,
    actor: Annotated[str, Parameter(help="The name under which its verdicts are recorded.")] = "agent",
) -> None:
    """Give an agent memory tools, as an MCP server over stdio.

    Args:
        tenant: The one tenant that the agent can reach, if not "default".
    """
    from neo4j_er.integrations.mcp import memory_server

    with Options(tenant=tenant, config=config, preset=preset).connect() as er:
        memory_server(er, actor).run()
