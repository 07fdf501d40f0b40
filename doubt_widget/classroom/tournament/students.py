"""Sorting the files of a download by student. A loose file that bots use is shared by all."""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, count

from doubt_widget.classroom.tournament.code_files import Code
from doubt_widget.classroom.tournament.download import File, printable
from doubt_widget.classroom.tournament.moodle_and_canvas import (
    Label,
    before_resubmission,
    is_from_a_portal,
    is_from_moodle,
    portal_label,
)
from doubt_widget.engine import DoubtError
from doubt_widget.engine.opening import MAX_NAME_LENGTH

MAX_STUDENTS = 500

# Only known suffixes are dropped, since ada.ng and ada.li are two students.
_SUFFIXES = re.compile(
    r"(?<=.)(\.(py|ipynb|txt|json|md|csv|html?|pdf|docx?|odt|rtf|pages|png|jpe?g"
    r"|zip|7z|rar|tar|t?gz|bz2|xz))+$",
    re.I,
)
_NOT_A_PERSON = re.compile(r"(my_?)?bot|main|0\d-[a-z-]+", re.I)


@dataclass
class Student:
    """A student's `files`, named as within their own folder, and those `shared` by the class.

    `is_shared` marks shared files that may hold a bot: they are listed, but do not play.
    """

    name: str
    id: str = ""
    files: list[File] = field(default_factory=list)
    shared: Sequence[File] = ()
    is_shared: bool = False


def students_in(files: Sequence[File]) -> list[Student]:
    """The students in order of name, each under a name that no other has."""
    students = sorted(_class(files), key=lambda student: (student.name, student.id))
    for student in students:
        student.name = printable(student.name)[: MAX_NAME_LENGTH - 30].strip() or "no name"
    namesakes = Counter(student.name for student in students)
    taken = set(namesakes)
    for student in students:
        if namesakes[student.name] > 1:
            marks = chain([student.id[:20]] if student.id else [], count(1))
            names = (f"{student.name} ({mark})" for mark in marks)
            student.name = next(name for name in names if name not in taken)
            taken.add(student.name)
    return students


def may_be_a_person(stem: str) -> bool:
    """Whether a file's name may be a student's, unlike bot.py or that of a lesson."""
    return not _NOT_A_PERSON.fullmatch(stem)


def is_imported_by(file: File, code: Code) -> bool:
    """Whether the code, from another file in the same folder, imports this one."""
    return code is not file.code and _imports(code, file.parts[-1])


def _imports(code: Code, name: str) -> bool:
    module = name.removesuffix(".py")
    return module in code.imports and module not in sys.stdlib_module_names


def _is_used_by(file: File, code: Code) -> bool:
    """Whether the code imports the file or its folder, or has the whole of its path in quotes."""
    return _imports(code, file.parts[0]) or code.quoted.issuperset(file.parts)


def _class(files: Sequence[File]) -> list[Student]:
    """The students that the files belong to, in no order."""
    students = _owners(list(_out_of_downloads(files)))
    if len(students) == 1 and not students[0].id and all(len(file.parts) > 1 for file in files):
        # A lone folder is around the whole class, unless all it holds is one student's work.
        inside = _class(students[0].files)
        return students if _is_one_students_work(inside) else inside
    codes = [(s, file.code) for s in students for file in s.files if file.code.cells]
    plain = defaultdict(list)
    for file in files:
        plain[_plain_label(file).student].append(file)
    entrants, shared_bots, shared = [], [], list[File]()
    for student in students:
        own = [] if student.id else plain[student.name]
        uses = (_is_used_by(file, code) for file in own for s, code in codes if s is not student)
        if any(file.code.names_a_bot for file in own) or not any(uses):
            entrants.append(student)
            continue
        shared += own
        if any(file.code.may_hold_a_bot for file in own):
            shared_bots.append(replace(student, is_shared=True))
    for student in entrants:
        student.shared = shared
    return [*entrants, *shared_bots] if entrants else students


def _is_one_students_work(inside: Sequence[Student]) -> bool:
    """Whether what seem to be the students in a folder are only the files of one."""
    if any(student.id for student in inside):
        return False
    entrants = [student for student in inside if not student.is_shared]
    named = [s for s in entrants if any(file.code.names_a_bot for file in s.files)]
    return len(entrants) == 1 or (len(named) == 1 and not may_be_a_person(named[0].name))


def _out_of_downloads(files: Sequence[File]) -> Iterator[File]:
    """The files, taken out of any folders around a portal's names, such as those of sections."""
    folders = defaultdict(list)
    for file in files:
        if len(file.parts) == 1 or is_from_a_portal(file.parts[0]):
            yield file
        else:
            folders[file.parts[0]].append(file)
    for held in folders.values():
        inner = list(_out_of_downloads([file._replace(parts=file.parts[1:]) for file in held]))
        names = {file.parts[0] for file in inner}
        # A student's run_1_2_data.csv looks like Canvas's, but not most of a student's files do.
        is_download = any(map(is_from_moodle, names)) or (
            sum(map(is_from_a_portal, names)) > len(names) / 2
        )
        yield from inner if is_download else held


def _owners(files: Sequence[File]) -> list[Student]:
    """The files grouped by student: by the portal's names, or else by the first part of each."""
    labels = {name: label for name in {f.parts[0] for f in files} if (label := portal_label(name))}
    # Canvas numbers each upload, so hw_6_2024_Ada.py and hw_6_2024_Bo.py are not from there.
    uploads = defaultdict(set)
    for label in labels.values():
        uploads[label.id, label.upload].add(_SUFFIXES.sub("", label.file))
    students: dict[tuple[str, str], Student] = {}
    for file in files:
        label = labels.get(file.parts[0])
        if label is None or (label.upload and len(uploads[label.id, label.upload]) > 1):
            label = _plain_label(file)
        student = students.setdefault((label.student, label.id), Student(label.student, label.id))
        parts = (label.file, *file.parts[1:]) if label.file else file.parts[1:] or file.parts
        student.files.append(file._replace(parts=parts, saved=label.upload or file.saved))
    if len(students) > MAX_STUDENTS:
        raise DoubtError(f"There are {len(students):,} hand-ins; the most is {MAX_STUDENTS}.")
    return list(students.values())


def _plain_label(file: File) -> Label:
    return Label(printable(_SUFFIXES.sub("", file.parts[0])), "", "")


def folder_of(student: Student, bot_file: File) -> dict[str, File]:
    """The files that the bot may import or open, by their paths in the student's folder."""
    folder = {"/".join(bot_file.parts[:-1] + file.parts): file for file in student.shared}
    for file in sorted(student.files, key=lambda file: file.saved):
        folder[file.name] = file
        if student.id:
            folder[before_resubmission(file.name)] = file
    return folder
