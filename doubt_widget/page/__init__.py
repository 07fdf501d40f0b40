"""A series in a web page, whose Web Worker runs this Python. `classroom.site.page` builds it."""
