"""Builds the files that people upload."""

import io
import zipfile

from django.core.files.uploadedfile import SimpleUploadedFile

from translation.formats.readers import File, read_manuscript
from translation.text.chapters import split_book

CONTAINER = """<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="OEBPS/content.opf"/></rootfiles></container>"""
WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def epub(*bodies, labels=(), extra=None):
    """An EPUB 2 whose names and manifest run against the order of its spine."""
    names = [f"Text/第 {len(bodies) - n}.xhtml" for n in range(len(bodies))]
    items = "".join(
        f'<item id="i{n}" href="{name.replace(" ", "%20")}" media-type="application/xhtml+xml"/>'
        for n, name in reversed(list(enumerate(names)))
    )
    spine = "".join(f'<itemref idref="i{n}"/>' for n in range(len(bodies)))
    points = "".join(
        f'<navPoint><navLabel><text>{label}</text></navLabel><content src="{name}#top"/></navPoint>'
        for label, name in zip(labels, names, strict=False)
    )
    files = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": CONTAINER,
        "OEBPS/content.opf": f'<package xmlns="http://www.idpf.org/2007/opf"><manifest>{items}'
        '<item id="ncx" href="toc.ncx" media-type="application/x-dtbncx+xml"/></manifest>'
        f"<spine>{spine}</spine></package>",
        "OEBPS/toc.ncx": f"<ncx><navMap>{points}</navMap></ncx>",
    }
    for name, body in zip(names, bodies, strict=True):
        files[f"OEBPS/{name}"] = f"<html><head><title>书名</title></head><body>{body}</body></html>"
    return zipped(files | (extra or {}))


def docx(body, *, prolog="", **parts):
    document = f"{prolog}<w:document {WORD}><w:body>{body}</w:body></w:document>"
    others = {
        f"word/{name}.xml": f"<w:{name} {WORD}>{xml}</w:{name}>" for name, xml in parts.items()
    }
    return zipped({"word/document.xml": document} | others)


def read(name, data, **options):
    data = data.encode() if isinstance(data, str) else data
    return split_book(read_manuscript([File(name, data)], **options))


def titles(book):
    return [chapter.title for chapter in book.chapters]


def upload(name, data):
    return SimpleUploadedFile(name, data.encode() if isinstance(data, str) else data)
