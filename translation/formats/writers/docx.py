"""Word documents, with styles for headings and real footnotes.

The XML is written as text, which is many times faster than building a tree for a long novel.
"""

from collections.abc import Iterator, Sequence

from translation.formats.archives import pack
from translation.formats.markup import escape
from translation.formats.publication import Chapter, Footnote, Paragraph, Publication, lay_out
from translation.formats.writers.parts import part
from translation.formats.writers.wording import WORDING, glossary_lines

_LOCALES = {"en": "en-US", "de": "de-DE", "ru": "ru-RU", "zh": "zh-CN"}
_RAISED = '<w:rPr><w:rStyle w:val="FootnoteReference"/></w:rPr>'
# Without the hint, Word sets the quotation marks of Chinese text in a Western font.
_CHINESE = '<w:rPr><w:rFonts w:hint="eastAsia"/></w:rPr>'
_TEXT = '<w:t xml:space="preserve">'
_NEW_PAGE, _SAME_PAGE = "<w:pageBreakBefore/>", '<w:pageBreakBefore w:val="0"/>'


def write_docx(book: Publication) -> bytes:
    chapters = list(lay_out(book))
    notes = "\n".join(_footnote(note) for chapter in chapters for note in chapter.footnotes)
    language = _LOCALES.get(book.language, book.language)
    about = {"title": escape(book.title), "author": escape(book.author), "language": language}
    return pack(
        {
            "[Content_Types].xml": part("docx-types.xml"),
            "_rels/.rels": part("docx-package.rels"),
            "docProps/core.xml": part("docx-core.xml", **about),
            "word/_rels/document.xml.rels": part("docx-document.rels"),
            "word/document.xml": part("docx-document.xml", body="\n".join(_body(book, chapters))),
            "word/styles.xml": part("docx-styles.xml", language=language),
            "word/settings.xml": part("docx-settings.xml"),
            "word/footnotes.xml": part("docx-footnotes.xml", notes=notes),
            "word/footer.xml": part("docx-footer.xml"),
        }.items()
    )


def _body(book: Publication, chapters: Sequence[Chapter]) -> Iterator[str]:
    is_chinese = book.language == "zh"
    title_style = "Heading2" if any(chapter.volume for chapter in chapters) else "Heading1"
    for chapter in chapters:
        styled = [(line, "Heading1") for line in chapter.volume]
        styled += [(chapter.title, title_style)] if chapter.title else []
        styled += [(line, "Subtitle") for line in chapter.subtitles]
        styled += [(line, _style(book, chapter, line)) for line in chapter.body]
        for index, (line, style) in enumerate(styled):
            if style.startswith("Heading"):
                page = _SAME_PAGE if index else ""
            else:
                page = "" if index or chapter is chapters[0] else _NEW_PAGE
            yield _paragraph(line, style, page, is_chinese=is_chinese or line.is_source)
    if book.glossary:
        yield _paragraph(Paragraph([WORDING[book.language].glossary]), "Heading1")
        yield from (_paragraph(Paragraph([line]), "Glossary") for line in glossary_lines(book))


def _style(book: Publication, chapter: Chapter, line: Paragraph) -> str:
    if line.is_source:
        return "Source"
    if not chapter.number and line.text.strip("《》") == book.title:
        return "Title"
    return "SceneBreak" if line.is_scene_break else "BodyText"


def _paragraph(line: Paragraph, style: str, page: str = "", *, is_chinese: bool = False) -> str:
    runs = "".join(
        _run(run, _CHINESE if is_chinese else "")
        if isinstance(run, str)
        else f'<w:r>{_RAISED}<w:footnoteReference w:id="{run.number}"/></w:r>'
        for run in line.runs
    )
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{page}</w:pPr>{runs}</w:p>'


def _run(text: str, properties: str = "") -> str:
    content = escape(text).replace("\t", f"</w:t><w:tab/>{_TEXT}")
    return f"<w:r>{properties}{_TEXT}{content}</w:t></w:r>"


def _footnote(note: Footnote) -> str:
    return (
        f'<w:footnote w:id="{note.number}"><w:p><w:pPr><w:pStyle w:val="FootnoteText"/></w:pPr>'
        f"<w:r>{_RAISED}<w:footnoteRef/></w:r>{_run(' ' + note.text)}</w:p></w:footnote>"
    )
