"""How Moodle and Canvas name what they put in a download."""

import re
from typing import NamedTuple

# From mod/assign/classes/downloader.php. It names a folder, or is put before each file's name.
_MOODLE = re.compile(
    r"(?P<student>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z0-9]+(?:_(?P<file>.*))?", re.S
)
# From lib/content_zipper.rb. Marking anonymously, it gives "anon_" and a code for name and id.
_CANVAS = re.compile(
    r"(?:(?:LATE_)?(?P<anonymous>anon_[^\W_]{5})|(?P<student>[\w-]*?)(?:_LATE|_late)?_(?P<id>\d+))"
    r"_(?:(?P<upload>\d{1,18})_|(?=(?:text|link)\.html$))(?P<file>.+)",
    re.S,
)


class Label(NamedTuple):
    """What a name in a download says. `upload` grows with time, where the portal gives it."""

    student: str
    id: str
    file: str
    upload: int = 0


def portal_label(name: str) -> Label | None:
    """The student and file that a name from Moodle or Canvas stands for, or else None."""
    if found := _MOODLE.fullmatch(name):
        return Label(found["student"], found["id"] or "", found["file"] or "")
    if found := _CANVAS.fullmatch(name):
        student = found["anonymous"] or found["student"] or found["id"]
        if found["anonymous"] or student == student.lower():  # Canvas writes no capitals.
            return Label(student, found["id"] or student, found["file"], int(found["upload"] or 0))
    return None


def is_from_a_portal(name: str) -> bool:
    return portal_label(name) is not None


def is_from_moodle(name: str) -> bool:
    return _MOODLE.fullmatch(name) is not None


def before_resubmission(file: str) -> str:
    """A file's name without the number that Canvas adds to a second upload: helpers-1.py."""
    return re.sub(r"-\d+(?=\.\w+$)", "", file)
