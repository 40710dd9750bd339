"""AsyncResolver, fed by an async generator."""

import asyncio

from neo4j_er import AsyncResolver


async def extracted():
    for number, name in enumerate(["Fjordline Robotics", "Fjordline Robotics AS"]):
        yield {"source": f"note/{number}", "mentions": [{"name": name, "type": "Organization"}]}


async def main():
    async with await AsyncResolver.connect("example-asyncio") as er:
        await er.ingest(extracted())
        async for row in er.export():
            print(row["name"], row["aliases"])


asyncio.run(main())
