"""TMX 1.4: a translation memory with a unit for each translated passage."""

from translation.formats.markup import DECLARATION, escape
from translation.formats.publication import Publication


def write_tmx(book: Publication) -> bytes:
    lines = [
        DECLARATION + '<tmx version="1.4">',
        '<header creationtool="Litproj" creationtoolversion="1" o-tmf="Litproj" segtype="block"'
        ' datatype="plaintext" adminlang="en" srclang="zh"/>',
        "<body>",
    ]
    for section in book.sections:
        for passage in section.passages:
            source, text = passage.source.strip(), passage.text.strip()
            if passage.is_translated and text:
                notes = "".join(f"<note>{escape(note.text)}</note>" for note in passage.notes)
                lines.append(
                    f'<tu>{notes}<prop type="x-chapter">{section.number}</prop>'
                    f'<tuv xml:lang="zh"><seg>{escape(source)}</seg></tuv>'
                    f'<tuv xml:lang="{book.language}"><seg>{escape(text)}</seg></tuv></tu>'
                )
    return "\n".join([*lines, "</body>", "</tmx>", ""]).encode()
