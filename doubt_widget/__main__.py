"""`python -m doubt_widget`, for where the `doubt-widget` command is not on the PATH."""

import sys

from doubt_widget.cli import main

if __name__ == "__main__":
    sys.exit(main())
