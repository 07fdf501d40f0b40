"""A game among people and bots, with no widget and no socket."""
