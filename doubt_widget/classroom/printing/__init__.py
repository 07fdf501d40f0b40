"""Pages to print: the rules sheet and the worksheets."""
