from tests.table.conftest import close_widgets  # noqa: F401
