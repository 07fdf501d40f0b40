"""The class tournament: a folder of students' bots, ranked."""
