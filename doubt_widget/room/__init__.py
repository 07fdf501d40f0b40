"""A class at tables on their phones: the server, its store, the board and the results."""
