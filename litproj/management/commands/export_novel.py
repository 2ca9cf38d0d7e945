from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from litproj import delivery
from litproj.export_forms import OrderForm
from litproj.management.base import (
    LitprojCommand,
    add_edition_arguments,
    find_edition,
    read_file,
)
from litproj.validation import validated
from translation.exporting import FINAL
from translation.formats import images
from translation.formats.writers import FORMATS


class Command(LitprojCommand):
    help = "Write the chapters as TXT, Markdown, EPUB, DOCX, a ZIP of chapters, XLIFF or TMX."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_edition_arguments(parser)
        add = parser.add_argument
        add("file", type=Path, help="its extension chooses the format")
        add("--text", default=FINAL, help="final, merged, source or a draft's name")
        add("--first-chapter", dest="first", metavar="N")
        add("--last-chapter", dest="last", metavar="N")
        add(
            "--chapters",
            choices=delivery.SELECTIONS,
            help="changed: new or changed since the last export",
        )
        add("--bilingual", action="store_true", help="put the Chinese above each paragraph")
        add("--appendix", action="store_true", help="add the glossary")
        add("--title", help="the translated title")
        add("--author")
        add("--cover", type=Path, metavar="FILE", help="JPEG or PNG, for an EPUB")
        add(
            "--allow-incomplete",
            dest="incomplete",
            action="store_true",
            help="write it even if text is untranslated; the source stands in",
        )

    def handle(self, slug: str, to: str | None, file: Path, **options: Any) -> None:
        format, edition = delivery.format_of(file, FORMATS), find_edition(slug, to)
        order = validated(OrderForm(edition, options | {"format": format})).order
        imprint = delivery.imprint_of(edition)
        imprint.title = options["title"] or imprint.title
        imprint.author = options["author"] or imprint.author
        if options["cover"]:
            imprint.cover = images.read_image(read_file(options["cover"], images.MAX_BYTES)).data
        with delivery.delivering(edition, order, None, imprint) as download:
            # Before the delivery is recorded, which changes what "changed" selects.
            readiness = delivery.Readiness.of(edition, order)
            file.write_bytes(download.data)
        warnings = readiness.warnings() if order.text == FINAL else ()
        self.stdout.write(" ".join([f"Wrote {file}.", *warnings]))
