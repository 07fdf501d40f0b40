"""The expert: a card counter, a record of habits, and a small network trained by reinforcement."""
