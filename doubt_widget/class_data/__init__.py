"""What a class did in a room: its tables of data, its debrief, and each student's own page."""
