"""How Neo4j and its JVM are configured."""

from neo4j_er.local.jars import LTS

HOST = "127.0.0.1"

_MIB = 2**20
_SETTINGS = {
    "server.default_listen_address": HOST,
    "server.default_advertised_address": HOST,
    "server.bolt.enabled": "true",
    "server.http.enabled": "false",
    "server.https.enabled": "false",
    "dbms.security.auth_enabled": "true",
    # LOAD CSV may otherwise read any file of the user's.
    "server.directories.import": "import",
    "dbms.usage_report.enabled": "false",
    "client.allow_telemetry": "false",
    "server.bolt.telemetry.enabled": "false",
    # Old transaction logs serve only backups that Community lacks, and they hold forgotten text.
    "db.tx_log.rotation.retention_policy": "keep_none",
    "db.tx_log.preallocate": "false",
}
# Without its quiet period, stopping takes a moment instead of ten seconds.
_SETTINGS_OF_LTS = {"internal.dbms.bolt.netty_server_shutdown_quiet_period": "0"}
# 5.26 refuses these. Fleet discovery is a broadcast on the local network.
_SETTINGS_AFTER_LTS = {
    "dbms.fleet_manager.enabled": "false",
    "server.fleet_discovery.enabled": "false",
    "db.query.default_language": "CYPHER_25",
    "internal.dbms.bolt.netty_server_shutdown_quiet_period_duration": "0s",
}
_OPENED_PACKAGES = ["java.nio", "java.io", "sun.nio.ch", "java.util.concurrent"]


def neo4j_conf(version: str, port: int) -> str:
    settings = {
        **_SETTINGS,
        **(_SETTINGS_OF_LTS if version == LTS else _SETTINGS_AFTER_LTS),
        "server.bolt.listen_address": f"{HOST}:{port}",
        "server.bolt.advertised_address": f"{HOST}:{port}",
        "server.memory.pagecache.size": f"{_share_of_memory(1 / 8)}m",
    }
    return "# Rewritten at every start.\n" + "".join(f"{key}={value}\n" for key, value in settings.items())


def jvm_options() -> list[str]:
    return [
        "-Xms512m",
        f"-Xmx{_share_of_memory(1 / 4)}m",
        # Ten times the defaults. The optimising compiler takes a core from the client while it works,
        # so it should spend that on the loops that stay hot, not on booting and planning queries.
        "-XX:Tier4InvocationThreshold=50000",
        "-XX:Tier4MinInvocationThreshold=6000",
        "-XX:Tier4CompileThreshold=150000",
        "-XX:Tier4BackEdgeThreshold=400000",
        # A dead server is restarted by the next command; one that limps on is not.
        "-XX:+ExitOnOutOfMemoryError",
        "--enable-native-access=ALL-UNNAMED",
        *(f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in _OPENED_PACKAGES),
    ]


def main_class(version: str) -> str:
    return "org.neo4j.server." + ("CommunityEntryPoint" if version == LTS else "Neo4jCommunity")


def _share_of_memory(share: float) -> int:
    """In MiB, between 512 and 4,096. It is a ceiling: memory is taken as the graph grows."""
    import psutil

    return min(max(int(psutil.virtual_memory().total * share / _MIB), 512), 4096)
