"""The only code that talks to Neo4j. A function named like a file in `cypher/` runs that query."""
