"""The file of an export: a bundle, packed, in JSON that is all ASCII so that any pipe passes it."""

import base64
import gzip
import io
import json
import re
import zlib
from collections.abc import Iterable
from contextlib import suppress

from attrs import frozen

from dicebox.core.errors import SaveError
from dicebox.core.language import _, explained
from dicebox.profile.bundle import Bundle, Carried, UnderWay, gather, merge
from dicebox.profile.database import compact
from dicebox.profile.folder import Folder
from dicebox.saves.codes import moves_in
from dicebox.saves.pasted import most_moves
from dicebox.saves.strict import MAX_BYTES, as_text, check_size, converter, parse_value

LONG_GAMES = 100  # an export holds as many moves as this many of the longest games


@frozen
class _ExportFile:
    format: int = 1
    export: str = ""


def export_of(folder: Folder, under_way: UnderWay = ()) -> tuple[bytes, str]:
    """The file, and what to tell its owner."""
    bundle = gather(folder, under_way)
    check_size(len(text := compact(converter().unstructure(bundle)).encode()))
    packed = base64.b64encode(gzip.compress(text, mtime=0)).decode()
    counts = Carried(len(bundle.history), len(bundle.saves)).in_words()
    file = json.dumps(converter().unstructure(_ExportFile(export=packed)))
    return f"{file}\n".encode(), _with_problems(folder, _("Exported: {what}.", what=counts))


def is_export(data: bytes) -> bool:
    return re.search(r'"export"\s*:', as_text(data)[:1000]) is not None


def import_into(folder: Folder, data: bytes, under_way: UnderWay = ()) -> str:
    """Merge an export into a folder, and say what was new."""
    counts = merge(folder, _unpacked(data), under_way).in_words()
    said = _(
        "Imported, with the records, streaks, puzzles, boards and rules. New: {what}.", what=counts
    )
    return _with_problems(folder, said)


def _with_problems(folder: Folder, said: str) -> str:
    return " ".join([said, *(explained(why) for why in dict.fromkeys(folder.problems))])


def _unpacked(data: bytes) -> Bundle:
    if not is_export(data):
        raise SaveError("this is not an export of dicebox")
    packed = parse_value(data, _ExportFile).export
    try:
        text = gzip.GzipFile(fileobj=io.BytesIO(base64.b64decode(packed))).read(MAX_BYTES + 1)
    except (OSError, EOFError, ValueError, zlib.error):
        raise SaveError("this export is damaged: make it again") from None
    bundle = parse_value(text, Bundle)
    codes = re.findall(r'"(dbx[^"]*)"', compact(bundle.files), re.IGNORECASE)
    _check_length([*codes, *(game.code for game in bundle.history)])
    return bundle


def _check_length(codes: Iterable[str]) -> None:
    """A short code can stand for a huge game, so they are counted before any is replayed."""
    total, most = 0, LONG_GAMES * most_moves.get()
    for code in codes:
        with suppress(SaveError):
            total += moves_in(code)
        if total > most:
            raise SaveError("an import holds {most} moves at most", most=most)
