"""The `doubt-widget` command. Each of its subcommands is two functions and a row of COMMANDS."""

import io
import json
import sys
import time
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.metadata import version
from typing import NamedTuple

from doubt_widget.classroom.materials import FIRST_NOTEBOOK, copy_course
from doubt_widget.classroom.output import Output
from doubt_widget.engine import HOUSE_RULES, PRESETS, DoubtError, Rules
from doubt_widget.engine.files import as_path
from doubt_widget.text import LANGUAGES

PROGRAM = "doubt-widget"


class Command(NamedTuple):
    """`run` imports what it needs, so that the others start quickly, and writes through Output."""

    summary: str
    add_arguments: Callable[[ArgumentParser], None]
    run: Callable[[Namespace], int]


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A student's name may not fit the code page.
    arguments = _parse(words)
    try:
        return int(arguments.run(arguments))
    except DoubtError as error:
        print(f"{PROGRAM}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(f"{PROGRAM}: stopped.", file=sys.stderr)
        return 130


def _parse(words: list[str]) -> Namespace:
    if words and words[0] in COMMANDS:
        summary, add_arguments, run = COMMANDS[words[0]]
        parser = ArgumentParser(f"{PROGRAM} {words[0]}", description=f"{summary.capitalize()}.")
        add_arguments(parser)
        return parser.parse_args(words[1:], Namespace(run=run))
    split = words.index("--") if "--" in words else len(words)
    parser = _play_parser()
    arguments, unknown = parser.parse_known_args(
        words[:split], Namespace(run=_play, lab_options=words[split + 1 :])
    )
    if unknown:
        parser.error(
            f"{' '.join(unknown)} is not understood. The commands are {', '.join(COMMANDS)}; "
            f"options for JupyterLab go after --, as in: {PROGRAM} -- --no-browser"
        )
    return arguments


def _play_parser() -> ArgumentParser:
    commands = "\n".join(f"  {name:<12}{command.summary}" for name, command in COMMANDS.items())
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
    parser.add_argument("--version", action="version", version=f"%(prog)s {version(PROGRAM)}")
    return parser


def _play(arguments: Namespace) -> int:
    folder = arguments.path.absolute()
    copied = copy_course(folder, solutions=arguments.solutions)
    print(f"The notebooks are in {folder} ({len(copied) or 'none'} of them new).", flush=True)
    if arguments.copy_only:
        return 0
    from jupyterlab.labapp import LabApp

    options = arguments.lab_options
    if not any("default_url" in option for option in options):
        # Unlike naming the file, this also holds for the link that the server prints.
        options = [f"--LabApp.default_url=/lab/tree/{FIRST_NOTEBOOK}", *options]
    # JupyterLab reads sys.argv as well as what it is given, and its errors quote it.
    sys.argv = [PROGRAM, str(folder), *options]
    LabApp.launch_instance()  # type: ignore[no-untyped-call]
    return 0


def _room_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "A folder that has a room keeps every setting that is not given again."
    add = parser.add_argument
    add("path", metavar="FOLDER", type=as_path, nargs="?", help="its data (default: ./room-DATE)")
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
    parser.set_defaults(rules=None)


def _room(arguments: Namespace) -> int:
    from doubt_widget.room.room import Room

    given = {name: value for name, value in vars(arguments).items() if value is not None}
    for name in ("run", "path", "house", "option"):
        given.pop(name, None)
    if arguments.rules or arguments.house or arguments.option:
        arguments.rules = arguments.rules or "desconfia"
        given["rules"] = _rules(arguments)
    with Room(folder=arguments.path, **given) as room, suppress(KeyboardInterrupt):
        print(
            f"The class joins at {room.url}\n"
            f"Open the board on this computer, and keep its link to yourself:\n  {room.board_url}\n"
            f"Everything is stored in {room.folder}. Ctrl+C closes it, and writes the debrief.",
            flush=True,
        )
        while True:
            time.sleep(60)
    print(f'The room is closed. To go on with it: {PROGRAM} room "{room.folder}"', flush=True)
    if not room.players.empty:
        # Named for the moment, so that a workbook that the teacher has worked in is kept.
        stamp, results = time.strftime("%Y-%m-%d-%H%M%S"), room.results
        page, workbook = room.folder / f"debrief-{stamp}.html", room.folder / f"data-{stamp}.xlsx"
        results.debrief(names=not room.hide_names).save(page)
        results.export(workbook)
        print(f"Open {page} for the class's charts. The data is in {workbook}.")
    return 0


def _tournament_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "This runs the students' code with your rights. It is no sandbox."
    _add_path(parser, "HAND-INS", "the zip from Moodle or Canvas, or a folder of the class's files")
    add = parser.add_argument
    add("--out", type=as_path, help="where it all goes (default: FOLDER/results, or ZIP-results)")
    add("--games", type=int, help="games in all (default: about 200 for each bot)")
    add("--players", type=int, default=4, help="seats at each table (default: 4)")
    add("--seed", type=int, default=1, help="picks the deals and the seating (default: 1)")
    add("--seconds", type=float, default=5, help="the longest that a move may take (default: 5)")
    add("--jobs", type=int, help="processes to play in (default: one for each core, up to 8)")
    _add_rules(parser)


def _tournament(arguments: Namespace) -> int:
    from doubt_widget.classroom import class_tournament
    from doubt_widget.classroom.tournament.leaderboard import results_output

    path = arguments.path
    usual = path.with_name(f"{path.stem}-results") if path.is_file() else path / "results"
    output = results_output(arguments.out or usual)
    leaderboard = class_tournament(
        arguments.path,
        _rules(arguments),
        games=arguments.games,
        players=arguments.players,
        seed=arguments.seed,
        seconds=arguments.seconds,
        n_jobs=arguments.jobs,
    )
    page = leaderboard.write(output)
    print(f"{leaderboard}\n\nOpen {page} to see it all, and to replay games.")
    return 0 if leaderboard.places else 1


def _worksheet_arguments(parser: ArgumentParser) -> None:
    _add_path(parser, "FOLDER", "where the sheets and the answer key go", "worksheets")
    who = parser.add_mutually_exclusive_group()
    who.add_argument("--students", type=int, default=30, help="how many sheets (default: 30)")
    who.add_argument("--names", nargs="+", metavar="NAME", help="a sheet for each of these")
    parser.add_argument("--seed", type=int, default=1, help="picks the positions (default: 1)")
    _add_rules(parser)


def _worksheets(arguments: Namespace) -> int:
    from doubt_widget.classroom.printing.worksheets import worksheets

    made = worksheets(arguments.names or arguments.students, _rules(arguments), seed=arguments.seed)
    sheets, key = made.save(arguments.path, replace=False)
    print(f"Open {sheets} in a browser and print it. The answers are in {key}.")
    return 0


def _sheet_arguments(parser: ArgumentParser) -> None:
    _add_path(parser, "FILE", "the page to write", "rules.html")
    parser.add_argument("--players", type=int, help="word it for this many players")
    parser.add_argument("--language", default="en", help=f"one of {', '.join(LANGUAGES)}")
    _add_rules(parser)


def _sheet(arguments: Namespace) -> int:
    from doubt_widget.classroom.printing.rules_sheet import rules_sheet

    file = arguments.path
    if file.suffix.lower() == ".pdf":
        raise DoubtError(f"The sheet is a web page, so call it {file.stem}.html, and print that.")
    sheet = rules_sheet(_rules(arguments), arguments.players, language=arguments.language)
    Output(file.parent, f"rules {file.name}").write({file.name: sheet.html})
    print(f"Open {file} in a browser and print it.")
    return 0


def _site_arguments(parser: ArgumentParser) -> None:
    _add_path(parser, "FOLDER", "where the site goes: a new or empty folder, or an earlier site")
    _add_solutions(parser)
    parser.add_argument(
        "--pyodide",
        type=as_path,
        metavar="DIR",
        help="put this unpacked Pyodide in the site, so that it needs no internet",
    )


def _site(arguments: Namespace) -> int:
    from doubt_widget.classroom import build_site

    print("Building the site…", flush=True)
    folder = build_site(arguments.path, solutions=arguments.solutions, pyodide=arguments.pyodide)
    print(
        f"Put {folder} on any web host. To try it here, run\n"
        f'  python -m http.server --bind 127.0.0.1 --directory "{folder}"\n'
        "and open http://127.0.0.1:8000/"
    )
    return 0


def _add_path(parser: ArgumentParser, name: str, meaning: str, default: str | None = None) -> None:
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
    add("--rules", default="desconfia", metavar="PRESET", help=f"one of {', '.join(PRESETS)}")
    add(
        "--house",
        action="append",
        default=[],
        metavar="RULE",
        help=f"add a house rule, one of {', '.join(HOUSE_RULES)}; may be repeated",
    )
    add(
        "--option",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="change an option, as in jokers=4; may be repeated",
    )


def _rules(arguments: Namespace) -> Rules:
    options = {}
    for option in arguments.option:
        name, equals, value = option.partition("=")
        if not equals:
            raise DoubtError(f"Write an option as NAME=VALUE, like jokers=4, not {option!r}.")
        options[name.strip()] = _option_value(value.strip())
    return Rules.preset(arguments.rules).with_house_rules(*arguments.house).replace(**options)


def _option_value(text: str) -> object:
    word = {"none": "null", "yes": "true", "no": "false"}.get(text.lower(), text.lower())
    try:
        return json.loads(word)
    except (ValueError, RecursionError):
        return text


COMMANDS = {
    "room": Command("open a room where a class plays on its phones", _room_arguments, _room),
    "tournament": Command(
        "rank the bots that a class handed in", _tournament_arguments, _tournament
    ),
    "worksheets": Command(
        "write worksheets and their answer key", _worksheet_arguments, _worksheets
    ),
    "rules": Command("write the rules as two pages to print", _sheet_arguments, _sheet),
    "site": Command("build a web site where students need install nothing", _site_arguments, _site),
}
