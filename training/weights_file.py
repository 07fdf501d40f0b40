"""Reads and writes a file of the expert's weights."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from zipfile import BadZipFile

from doubt_widget.bots import expert
from doubt_widget.bots.expert.network import layers_of
from doubt_widget.bots.expert.player import FAMILIES, Family
from doubt_widget.engine.files import write_atomically
from doubt_widget.probability.network import Dense, decode, encode

WEIGHTS = Path(expert.__file__).with_name("weights.npz")


def read_weights(path: Path) -> dict[str, list[Dense]]:
    """Every family's network in the file. Any other file ends the command, with a message."""
    try:
        stored = decode(path.read_bytes())
    except OSError as error:
        raise SystemExit(f"{path} cannot be read: {error.strerror}.") from None
    except (ValueError, EOFError, BadZipFile):
        stored = {}
    if not all(f"{family}/summary" in stored for family in FAMILIES):
        raise SystemExit(f"{path} does not hold the expert's weights, as {WEIGHTS} does.")
    return stored


def latest_weights(path: Path) -> dict[str, list[Dense]]:
    """The weights in the file, or the committed ones until there is such a file."""
    return read_weights(path if path.exists() else WEIGHTS)


def latest_layers(family: Family, path: Path) -> dict[str, list[Dense]]:
    return layers_of(family, latest_weights(path))


def save(family: Family, layers: Mapping[str, Sequence[Dense]], path: Path) -> None:
    """Put one family's network into the file, beside the others."""
    own = {f"{family}/{name}": part for name, part in layers.items()}
    write_atomically(path, encode({**latest_weights(path), **own}, one_byte=True))
