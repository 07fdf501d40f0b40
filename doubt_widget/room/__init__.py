"""A room's logic: lobby, rounds, quiz, plan and store. It has no socket, and is given its clock."""
