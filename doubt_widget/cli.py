"""The `doubt-widget` command. Each of its subcommands is two functions and a row of COMMANDS.

One adds its arguments. The other is called with those that were given, so that their defaults are
the Python functions' own. What only one command needs is imported on first use.
"""

import io
import json
import sys
import time
from argparse import SUPPRESS, ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from doubt_widget import __version__, classroom
from doubt_widget.classroom.materials import FIRST_NOTEBOOK, copy_course
from doubt_widget.classroom.safe_writing import Output
from doubt_widget.engine import HOUSE_RULES, PRESETS, DoubtError, Rules
from doubt_widget.engine.files import as_path
from doubt_widget.text import LANGUAGES

if TYPE_CHECKING:
    from doubt_widget.client.room import Room

PROGRAM = "doubt-widget"
RULES_OPTIONS = ("preset", "house", "option")


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A student's name may not fit the code page.
    run, given = _parse(words)
    try:
        if choices := {name: given.pop(name) for name in RULES_OPTIONS if name in given}:
            given["rules"] = _rules(**choices)
        return run(**given) or 0
    except DoubtError as error:
        print(f"{PROGRAM}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(f"{PROGRAM}: stopped.", file=sys.stderr)
        return 130


def _parse(words: list[str]) -> tuple[Callable[..., int | None], dict[str, Any]]:
    """The function to run and its arguments. Without a subcommand, that opens the notebooks."""
    if words and words[0] in COMMANDS:
        summary, add_arguments, run = COMMANDS[words[0]]
        parser = ArgumentParser(
            f"{PROGRAM} {words[0]}",
            description=f"{summary.capitalize()}.",
            argument_default=SUPPRESS,
        )
        add_arguments(parser)
        return run, vars(parser.parse_args(words[1:]))
    split = words.index("--") if "--" in words else len(words)
    parser = _play_parser()
    arguments, unknown = parser.parse_known_args(words[:split])
    if unknown:
        parser.error(
            f"{' '.join(unknown)} is not understood. The commands are {', '.join(COMMANDS)}; "
            f"options for JupyterLab go after --, as in: {PROGRAM} -- --no-browser"
        )
    return _play, vars(arguments) | {"options": words[split + 1 :]}


def _play_parser() -> ArgumentParser:
    commands = "\n".join(f"  {name:<12}{summary}" for name, (summary, _, _) in COMMANDS.items())
    parser = ArgumentParser(
        PROGRAM,
        usage="%(prog)s [FOLDER] [options] [-- JUPYTERLAB OPTIONS]\n       %(prog)s COMMAND ...",
        description="Copy the notebooks into FOLDER, never overwriting a file, and open\n"
        "JupyterLab on the first. Options after -- go to JupyterLab.",
        epilog=f"commands for the classroom (each has its own --help):\n{commands}",
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    _add_path(parser, "FOLDER", "where the notebooks go", "doubt-notebooks")
    _add_solutions(parser)
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    return parser


def _play(path: Path, solutions: bool, copy_only: bool, options: list[str]) -> None:
    """Copy the course's notebooks to a folder and, unless `copy_only`, run JupyterLab there."""
    folder = path.absolute()
    copied = copy_course(folder, solutions=solutions)
    print(f"The notebooks are in {folder} ({len(copied) or 'none'} of them new).", flush=True)
    if copy_only:
        return
    from jupyterlab.labapp import LabApp

    if not any("default_url" in option for option in options):
        # Unlike naming the file, this also holds for the link that the server prints.
        options = [f"--LabApp.default_url=/lab/tree/{FIRST_NOTEBOOK}", *options]
    # JupyterLab reads sys.argv as well as what it is given, and its errors quote it.
    sys.argv = [PROGRAM, str(folder), *options]
    LabApp.launch_instance()  # type: ignore[no-untyped-call]


def _room_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "A folder that has a room keeps every setting that is not given again."
    add = parser.add_argument
    add("folder", metavar="FOLDER", nargs="?", default=None, help="its data (default: ./room-DATE)")
    add("--table-size", type=int, help="seats at each table (default: 4)")
    add("--hand-size", type=int, help="cards dealt to each (default: 5)")
    add("--bot", help="who fills empty seats and stands in (default: counter)")
    add("--turn-seconds", type=float, help="time to play; 0 waits (default: 20)")
    add("--doubt-seconds", type=float, help="time to answer a claim; 0 waits (default: 8)")
    add("--language", help="of the board, and of phones that ask for none (default: en)")
    add("--seed", type=int, help="picks the seating and the deals (default: a secret one)")
    add("--host", help="the address to listen on (default: all of this computer's)")
    add("--port", type=int, help="0 takes any (default: 8765, or the next that is free)")
    add("--public-url", help="the room's address behind a reverse proxy")
    _add_rules(parser)


def _room(**given: Any) -> None:
    """Run a room until Ctrl+C. Once it has closed, write its debrief and its workbook."""
    from doubt_widget.client.room import Room

    is_written = False
    with Room(**given) as room, suppress(KeyboardInterrupt):
        print(
            f"The class joins at {room.url}\n"
            f"Open the board on this computer, and keep its link to yourself:\n  {room.board_url}\n"
            f"Everything is stored in {room.folder}. Ctrl+C closes it, and writes the debrief.",
            flush=True,
        )
        room._link.wait_until_closed()
        _write_files(room)
        is_written = True
        print("The board and the phones can still save their files. Ctrl+C stops that.", flush=True)
        while True:
            time.sleep(60)
    if not is_written:
        _write_files(room)


def _write_files(room: "Room") -> None:
    """Say that a room has closed, and write its debrief and its workbook if anyone joined."""
    print(f'The room is closed. To go on with it: {PROGRAM} room "{room.folder}"', flush=True)
    if not (results := room.results).people.empty:
        # Named for the moment, so that a workbook that the teacher has worked in is kept.
        stamp = time.strftime("%Y-%m-%d-%H%M%S")
        page, workbook = room.folder / f"debrief-{stamp}.html", room.folder / f"data-{stamp}.xlsx"
        results.debrief().save(page)
        results.export(workbook)
        print(f"Open {page} for the class's charts. The data is in {workbook}.", flush=True)


def _serve_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Opening a room needs the key: $DOUBT_WIDGET_KEY, or else FOLDER/key.txt."
    _add_path(parser, "FOLDER", "where the rooms are kept: a new or empty folder, or a server's")
    add = parser.add_argument
    add("--host", help="the address to listen on (default: 127.0.0.1, for a proxy in front)")
    add("--port", type=int, help="0 takes any (default: 8700)")
    add("--public-url", help="the server's address behind its proxy, for the links that it gives")
    add("--open", dest="is_open", action="store_true", help="let anyone open a room, with no key")
    add("--trust-proxy", action="store_true", help="take clients' addresses from the proxy's word")
    add("--max-rooms", type=int, help="the most that are kept (default: 2000)")
    add("--max-players", type=int, help="in one room (default: 500)")
    add("--max-megabytes", type=int, help="of one room's file (default: 100)")
    add("--days", type=int, help="delete a room so long after its last use (default: never)")


def _serve(path: Path, **given: Any) -> None:
    from doubt_widget.server.hosted import serve

    serve(path, **given)


def _rooms_arguments(parser: ArgumentParser) -> None:
    _add_path(parser, "FOLDER", "a server's folder")
    parser.add_argument("--delete", metavar="ROOM", help="delete the room with this id, for good")


def _rooms(path: Path, delete: str | None = None) -> None:
    """List the rooms in a server's folder, or delete one."""
    from doubt_widget.server.hosted import delete_room, list_rooms

    if delete is None:
        print(*list_rooms(path), sep="\n")
    else:
        delete_room(path, delete)
        print(f"Room {delete} is deleted.")


def _tournament_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "This runs the students' code with your rights. It is no sandbox."
    _add_path(parser, "HAND-INS", "the zip from Moodle or Canvas, or a folder of the class's files")
    add = parser.add_argument
    add("--out", type=as_path, help="where it all goes (default: FOLDER/results, or ZIP-results)")
    add("--games", type=int, help="games in all (default: about 200 for each bot)")
    add("--players", type=int, help="seats at each table (default: 4)")
    add("--seed", type=int, help="picks the deals and the seating (default: 1)")
    add("--seconds", type=float, help="the limit for a move; a cell gets 12 times it (default: 5)")
    add(
        "--jobs",
        dest="n_jobs",
        metavar="JOBS",
        type=int,
        help="processes to play in (default: one for each core, up to 8)",
    )
    _add_rules(parser)


def _tournament(path: Path, out: Path | None = None, **given: Any) -> int:
    """Run a class's tournament and write its results. The exit status is 1 if no bot played."""
    usual = path.with_name(f"{path.stem}-results") if path.is_file() else path / "results"
    output = Output(out or usual, "tournament")
    # A file in the way is refused now, not after the games.
    output.check(*(f"leaderboard.{s}" for s in ("html", "csv", "xlsx")), "games/game-[0-9]*")
    leaderboard = classroom.class_tournament(path, **given)
    page = leaderboard.write(output)
    print(f"{leaderboard}\n\nOpen {page} to see it all, and to replay games.")
    return 0 if leaderboard.places else 1


def _worksheet_arguments(parser: ArgumentParser) -> None:
    _add_path(parser, "FOLDER", "where the sheets and the answer key go", "worksheets")
    who = parser.add_mutually_exclusive_group()
    who.add_argument("--students", type=int, help="how many sheets (default: 30)")
    who.add_argument(
        "--names", dest="students", nargs="+", metavar="NAME", help="a sheet for each of these"
    )
    parser.add_argument("--seed", type=int, help="picks the positions (default: 1)")
    _add_rules(parser)


def _worksheets(path: Path, **given: Any) -> None:
    sheets, key = classroom.worksheets(**given).save(path, replace=False)
    print(f"Open {sheets} in a browser and print it. The answers are in {key}.")


def _sheet_arguments(parser: ArgumentParser) -> None:
    _add_path(parser, "FILE", "the page to write", "rules.html")
    parser.add_argument("--players", type=int, help="word it for this many players")
    parser.add_argument("--language", help=f"one of {', '.join(LANGUAGES)}")
    _add_rules(parser)


def _sheet(path: Path, **given: Any) -> None:
    """Write the rules sheet as a web page to print."""
    if path.suffix.lower() == ".pdf":
        raise DoubtError(f"The sheet is a web page, so call it {path.stem}.html, and print that.")
    sheet = classroom.rules_sheet(**given)
    Output(path.parent, f"rules {path.name}").write({path.name: sheet.html})
    print(f"Open {path} in a browser and print it.")


def _site_arguments(parser: ArgumentParser) -> None:
    _add_path(parser, "FOLDER", "where the site goes: a new or empty folder, or an earlier site")
    _add_solutions(parser)
    parser.add_argument(
        "--pyodide",
        metavar="DIR",
        help="put this unpacked Pyodide in the site, so that it needs no internet",
    )


def _site(path: Path, **given: Any) -> None:
    print("Building the site…", flush=True)
    _say_how_to_publish(classroom.build_site(path, **given))


def _page_arguments(parser: ArgumentParser) -> None:
    _add_path(parser, "FOLDER", "where the page goes: a new or empty folder, or an earlier page")
    parser.add_argument(
        "--pyodide",
        metavar="DIR",
        help="put this unpacked Pyodide beside the page, so that it uses no other host",
    )


def _page(path: Path, **given: Any) -> None:
    _say_how_to_publish(classroom.build_page(path, **given))


def _say_how_to_publish(folder: Path) -> None:
    print(
        f"Put {folder} on any web host. To try it here, run\n"
        f'  python -m http.server --bind 127.0.0.1 --directory "{folder}"\n'
        "and open http://127.0.0.1:8000/"
    )


def _add_path(parser: ArgumentParser, name: str, meaning: str, default: str | None = None) -> None:
    """Add the positional argument `path`, shown as `name`. A default makes it optional."""
    parser.add_argument(
        "path",
        metavar=name,
        type=as_path,
        nargs="?" if default else None,
        default=default,
        help=f"{meaning} (default: ./{default})" if default else meaning,
    )


def _add_solutions(parser: ArgumentParser) -> None:
    parser.add_argument("--solutions", action="store_true", help="include the solved notebooks")


def _add_rules(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("rules").add_argument
    add("--rules", dest="preset", metavar="PRESET", help=f"one of {', '.join(PRESETS)}")
    add(
        "--house",
        action="append",
        metavar="RULE",
        help=f"add a house rule, one of {', '.join(HOUSE_RULES)}; may be repeated",
    )
    add(
        "--option",
        action="append",
        metavar="NAME=VALUE",
        help="change an option, as in jokers=4; may be repeated",
    )


def _rules(
    preset: str = "desconfia", house: Sequence[str] = (), option: Sequence[str] = ()
) -> Rules:
    """The rules from --rules, --house and --option, applied in that order."""
    changes = {}
    for text in option:
        name, equals, value = text.partition("=")
        if not equals:
            raise DoubtError(f"Write an option as NAME=VALUE, like jokers=4, not {text!r}.")
        changes[name.strip()] = _option_value(value.strip())
    return Rules.preset(preset).with_house_rules(*house).replace(**changes)


def _option_value(text: str) -> object:
    """An option's value as typed: a number, yes, no, none or other JSON, or else the text."""
    word = {"none": "null", "yes": "true", "no": "false"}.get(text.lower(), text.lower())
    try:
        return json.loads(word)
    except (ValueError, RecursionError):
        return text


COMMANDS: dict[str, tuple[str, Callable[[ArgumentParser], None], Callable[..., int | None]]] = {
    "room": ("open a room where a class plays on its phones", _room_arguments, _room),
    "serve": ("serve many rooms, for classes and for friends", _serve_arguments, _serve),
    "rooms": ("list or delete the rooms of a server", _rooms_arguments, _rooms),
    "tournament": ("rank the bots that a class handed in", _tournament_arguments, _tournament),
    "worksheets": ("write worksheets and their answer key", _worksheet_arguments, _worksheets),
    "rules": ("write the rules as two pages to print", _sheet_arguments, _sheet),
    "page": ("build a web page where anyone can play", _page_arguments, _page),
    "site": ("build a web site where students need install nothing", _site_arguments, _site),
}
