from neo4j_er.cli import main

main()
