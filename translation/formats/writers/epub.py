"""EPUB 3, with a cover, a table of contents and footnotes that readers show as pop-ups."""

import textwrap
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from uuid import NAMESPACE_URL, uuid5

from translation.formats.archives import pack
from translation.formats.images import Image
from translation.formats.markup import escape, quoted
from translation.formats.publication import Chapter, Paragraph, Publication, lay_out
from translation.formats.writers.parts import part
from translation.formats.writers.wording import WORDING, label

_CHINESE = ' lang="zh" xml:lang="zh"'
_EXTENSIONS = {"image/jpeg": "jpg", "image/png": "png", "image/svg+xml": "svg"}
_COVER_LINES, _COVER_LEADING = 7, 170


def write_epub(book: Publication) -> bytes:
    chapters = list(lay_out(book))
    pages = {_name(c): _page(book, label(book, c), _chapter(c)) for c in chapters}
    if book.glossary:
        pages["glossary"] = _page(book, WORDING[book.language].glossary, _glossary(book))
    cover = book.cover or _plain_cover(book)
    cover_name = f"cover.{_EXTENSIONS[cover.media_type]}"
    picture = f'<div class="cover"><img src="{cover_name}" alt={quoted(book.title)}/></div>'
    contents = WORDING[book.language].contents
    return pack(
        [
            ("mimetype", "application/epub+zip"),
            ("META-INF/container.xml", part("epub-container.xml")),
            ("EPUB/package.opf", _package(book, list(pages), cover_name, cover.media_type)),
            ("EPUB/style.css", part("epub-style.css")),
            (f"EPUB/{cover_name}", cover.data),
            ("EPUB/cover.xhtml", _page(book, book.title, iter([picture]))),
            ("EPUB/nav.xhtml", _page(book, contents, _navigation(book, chapters))),
            *((f"EPUB/{name}.xhtml", page) for name, page in pages.items()),
        ]
    )


def _name(chapter: Chapter) -> str:
    return f"chapter-{chapter.number}"


def _package(book: Publication, pages: Sequence[str], cover: str, cover_type: str) -> str:
    metadata = [f"<dc:creator>{escape(book.author)}</dc:creator>"] if book.author else []
    metadata += ["<dc:language>zh</dc:language>"] if book.is_bilingual else []
    # Readers keep bookmarks by identifier, so each range of chapters is a book of its own.
    identifier = uuid5(NAMESPACE_URL, f"litproj:{book.name}:{book.is_bilingual}:{pages}")
    return part(
        "epub-package.opf",
        identifier=identifier.urn,
        title=escape(book.title),
        language=book.language,
        metadata="".join(metadata),
        modified=f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}",
        cover=cover,
        cover_type=cover_type,
        items="\n    ".join(
            f'<item id="{name}" href="{name}.xhtml" media-type="application/xhtml+xml"/>'
            for name in pages
        ),
        spine="\n    ".join(f'<itemref idref="{name}"/>' for name in pages),
    )


def _page(book: Publication, title: str, lines: Iterator[str]) -> str:
    body = "\n".join(lines)
    return part("epub-page.xhtml", language=book.language, title=escape(title), body=body)


def _chapter(chapter: Chapter) -> Iterator[str]:
    yield f'<section epub:type="{"chapter" if chapter.number else "preamble"}">'
    yield from (_element("h1", line, "volume") for line in chapter.volume)
    if chapter.title:
        yield _element("h1", chapter.title)
    yield from (_element("p", line, "subtitle") for line in chapter.subtitles)
    yield from (_element("p", p, "break" if p.is_scene_break else "") for p in chapter.body)
    for number, text in chapter.footnotes:
        yield (
            f'<aside epub:type="footnote" role="doc-footnote" id="note-{number}"><p>'
            f'<a href="#mark-{number}" role="doc-backlink">{number}.</a> {escape(text)}</p></aside>'
        )
    yield "</section>"


def _element(tag: str, paragraph: Paragraph, kind: str = "") -> str:
    if paragraph.is_source:
        attributes = f' class="{f"{kind} source".lstrip()}"{_CHINESE}'
    else:
        attributes = f' class="{kind}"' if kind else ""
    content = "".join(
        escape(run)
        if isinstance(run, str)
        else f'<a class="note" epub:type="noteref" role="doc-noteref" id="mark-{run.number}" '
        f'href="#note-{run.number}">{run.number}</a>'
        for run in paragraph.runs
    )
    return f"<{tag}{attributes}>{content}</{tag}>"


def _glossary(book: Publication) -> Iterator[str]:
    yield f'<section epub:type="glossary"><h1>{WORDING[book.language].glossary}</h1><dl>'
    for entry in book.glossary:
        yield f"<dt>{escape(entry.target)} <span{_CHINESE}>{escape(entry.source)}</span></dt>"
        yield f"<dd>{escape(entry.note)}</dd>"
    yield "</dl></section>"


def _navigation(book: Publication, chapters: Sequence[Chapter]) -> Iterator[str]:
    wording = WORDING[book.language]
    yield f'<nav epub:type="toc" role="doc-toc"><h1>{wording.contents}</h1><ol>'
    closing = ""
    for chapter in chapters:
        link = f'<a href="{_name(chapter)}.xhtml">'
        if volume := " ".join(line.text for line in chapter.volume).strip():
            yield f"{closing}<li>{link}{escape(volume)}</a><ol>"
            closing = "</ol></li>"
        yield f"<li>{link}{escape(label(book, chapter))}</a></li>"
    yield closing
    if book.glossary:
        yield f'<li><a href="glossary.xhtml">{wording.glossary}</a></li>'
    elif not chapters:  # The list may not be empty.
        yield f'<li><a href="cover.xhtml">{escape(book.title)}</a></li>'
    yield "</ol></nav>"


def _plain_cover(book: Publication) -> Image:
    is_wide = any(character > "\u2e80" for character in book.title)
    lines = textwrap.wrap(book.title, 9 if is_wide else 17, max_lines=_COVER_LINES, placeholder="…")
    top = 1000 - _COVER_LEADING * len(lines) // 2
    title = "".join(
        f'<text x="800" y="{top + _COVER_LEADING * n}">{escape(line)}</text>'
        for n, line in enumerate(lines)
    )
    author = escape(textwrap.shorten(book.author, 34, placeholder="…"))
    return Image("image/svg+xml", part("epub-cover.svg", title=title, author=author).encode())
