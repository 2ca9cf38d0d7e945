"""EPUB 2 and 3: the documents of the spine, in its order."""

import posixpath
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import unquote

from translation.errors import InputError, blaming
from translation.formats import markup, txt
from translation.formats.archives import Archive
from translation.formats.limits import require_line_count
from translation.formats.readers.xhtml import read_xhtml
from translation.text.manuscript import Manuscript

_CONTAINER, _ENCRYPTION = "META-INF/container.xml", "META-INF/encryption.xml"
_NCX = "application/x-dtbncx+xml"


def is_epub(archive: Archive) -> bool:
    return _CONTAINER in archive


def read_epub(archive: Archive) -> Manuscript:
    documents, contents = _read_package(archive)
    if _encrypted(archive) & set(documents):
        raise InputError("The EPUB is protected by DRM, so its text cannot be read.")
    labels: dict[str, str] = {}
    with suppress(InputError):  # A broken table of contents takes no text with it.
        for path, label in _entries(archive, contents) if contents else ():
            labels.setdefault(path, " ".join(label.split()))
    book = Manuscript()
    for path in documents:
        data = archive.read(path)
        with blaming(path):
            markup.refuse_entities(data)
            if data.strip():
                book.extend(read_xhtml(txt.decode(data)), labels.get(path))
        require_line_count(len(book.lines))
    return book


def _read_package(archive: Archive) -> tuple[list[str], str | None]:
    """The paths of the spine's documents, and of the table of contents."""
    root = next(markup.stream(archive.read(_CONTAINER), "{*}rootfile"), None)
    if root is None:
        raise InputError("The EPUB is damaged: it names no package.")
    package = root.get("full-path", "")
    elements = list(markup.stream(archive.read(package), "{*}item", "{*}itemref"))
    items = {item.get("id"): item for item in elements if markup.local_name(item) == "item"}
    paths = {key: _resolve(package, item.get("href", "")) for key, item in items.items()}
    nav = [key for key, item in items.items() if "nav" in item.get("properties", "").split()]
    ncx = [key for key, item in items.items() if item.get("media-type") == _NCX]
    documents = []
    for key in dict.fromkeys(filter(None, (element.get("idref") for element in elements))):
        if key not in items:
            raise InputError(f"The EPUB is damaged: its spine names “{key}”, which is missing.")
        if key not in nav and not items[key].get("media-type", "").startswith("image/"):
            documents.append(paths[key])
    return documents, next((paths[key] for key in [*nav, *ncx]), None)


def _encrypted(archive: Archive) -> set[str]:
    """A book without DRM may still list its fonts here."""
    if _ENCRYPTION not in archive:
        return set()
    references = markup.stream(archive.read(_ENCRYPTION), "{*}CipherReference")
    return {_resolve("", reference.get("URI", "")) for reference in references}


def _entries(archive: Archive, contents: str) -> Iterator[tuple[str, str]]:
    """The document and the label of each entry in a table of contents of either version."""
    label = ""
    for element in markup.stream(archive.read(contents), "{*}a", "{*}navLabel", "{*}content"):
        label = "".join(element.itertext()) or label
        if address := element.get("href") or element.get("src"):
            yield _resolve(contents, address), label


def _resolve(base: str, address: str) -> str:
    path = unquote(address.partition("#")[0])
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), path)).lstrip("/")
