"""Copy all that cannot be rebuilt into one zip file, and back into a new knowledge base."""

import errno
import shutil
import zipfile
import zlib
from contextlib import ExitStack, suppress
from pathlib import Path

import msgspec

from kb import edits
from kb.errors import BadInput, StoreError
from kb.store.disk import clear_abandoned, naming_full_disk, naming_unwritable, scratch_folder
from kb.store.files import files_under, flush
from kb.store.home import CATALOG, Home
from kb.store.publish import unchanging


def back_up(home: Home, target: Path) -> None:
    """Write a consistent backup. Builds wait meanwhile; readers and live edits go on."""
    if not home.catalog_path.exists():
        raise StoreError(f"No knowledge base is in {home.path}")
    if target.exists():
        raise BadInput(f"{target} exists. Choose another name.")
    if not target.parent.is_dir():
        raise BadInput(f"The folder {target.parent} does not exist")
    with unchanging(home) as catalog, scratch_folder(target.parent) as folder:
        pending, snapshot = folder / "backup.zip", folder / edits.FILE
        pending.touch(0o600)
        with zipfile.ZipFile(pending, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.writestr(CATALOG, msgspec.json.encode(msgspec.structs.replace(catalog, generation="")))
            for path in files_under(home.kept) if home.kept.exists() else ():
                archive.write(path, path.relative_to(home.path))
            if (home.path / edits.FILE).exists():
                edits.Edits(home.path).copy_to(snapshot)
                archive.write(snapshot, edits.FILE)
        flush([pending])
        pending.replace(target)


def restore(backup: Path, home: Home) -> None:
    """Unpack a backup into a new or empty folder, which a failure leaves as it was. It then needs a build."""
    clear_abandoned(home.path)
    _check_empty(home.path)
    with ExitStack() as undoing:
        if not home.path.is_dir():
            with naming_full_disk(home.path), naming_unwritable(home.path):
                home.path.mkdir(parents=True)
            undoing.callback(home.path.rmdir)
        # The folder is filled and not replaced: it may be a mount point, a link or the working directory.
        with scratch_folder(home.path) as pending:
            _unpack(backup, pending)
            flush(pending.rglob("*"))
            undoing.pop_all()
            _check_empty(home.path, pending.parent.name)  # A server may have started there meanwhile.
            with suppress(PermissionError):  # Only its owner can make it private.
                home.path.chmod(0o700)
            # Until the catalog is there, the folder does not pass for a knowledge base.
            for path in sorted(pending.iterdir(), key=lambda path: path.name == CATALOG):
                path.replace(home.path / path.name)
                flush([home.path])


def _check_empty(folder: Path, *but: str) -> None:
    if any(path.name not in ("lost+found", *but) for path in folder.glob("*")):
        raise BadInput(f"{folder} is not empty. Restore into a new folder, so that nothing is overwritten.")


def _unpack(backup: Path, folder: Path) -> None:
    try:
        with zipfile.ZipFile(backup) as archive:
            archive.getinfo(CATALOG)
            if sum(member.file_size for member in archive.infolist()) > shutil.disk_usage(folder).free:
                raise BadInput(f"{backup} unpacks to more than the free space on the knowledge base's disk")
            archive.extractall(folder)
        _check_kept(Home(folder))
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, UnicodeError, RuntimeError, OSError) as error:
        # A damaged offset makes a seek fail, and a damaged flag passes for encryption.
        if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL, errno.ENAMETOOLONG):
            raise
        raise BadInput(f"{backup} is not a whole backup made by `vazheh backup`") from None


def _check_kept(home: Home) -> None:
    """Raise KeyError if the catalog lists what is not there."""
    catalog, present = home.catalog(), set(home.kept.rglob("*"))
    shards = (home.kept / shard for corpus in catalog.corpora for shard in corpus.shards)
    for path in {*map(home.kept_path, catalog.sources), *shards} - present:
        raise KeyError(path)
