from tests.servers.fixtures import hire, server  # noqa: F401
