# The command line alone; Neo4j is another container. Build from the repository's root:
#   docker build -f docker/Dockerfile -t neo4j-er .
FROM python:3.12-slim

RUN --mount=type=bind,target=/source pip install --no-cache-dir /source

# The cache folder exists so that a volume mounted on it belongs to this user.
RUN useradd --create-home --uid 1000 er && install -d -o er -g er /home/er/.cache
USER er
WORKDIR /home/er

ENTRYPOINT ["neo4j-er"]
CMD ["--help"]
