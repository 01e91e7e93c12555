"""A Word document with real headings and lists, so that it can be restyled and edited."""

import re
from datetime import UTC, datetime
from io import BytesIO

from docx import Document
from docx.document import Document as WordFile
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml.ns import qn
from docx.oxml.parser import OxmlElement
from docx.shared import Cm, Pt, RGBColor
from docx.text.paragraph import Paragraph

from meetsum_core.export.outline import Bullet, Outline, Section, sources

_FAINT = RGBColor(0x5D, 0x67, 0x73)
_TIME_COLUMN = Cm(1.6)
_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def write(outline: Outline) -> bytes:
    file = _blank(outline)
    _add(file, "Title", (outline.title, None))
    speakers = f"Speakers: {', '.join(outline.speakers)}" if outline.speakers else ""
    for fact in filter(None, [outline.facts, speakers, *outline.notes]):
        _add(file, "Normal", (fact, "Source"))
    for listing in outline.listings:
        file.add_heading(listing.heading, 1)
        for bullet in listing.bullets:
            _bullet(file, bullet)
        if not listing.bullets:
            file.add_paragraph(listing.when_empty)
    if outline.topics:
        file.add_heading("Topics", 1)
    for row in outline.topics:
        _add(file, "Timed", (row.time or f"{row.number}.", "Source"), ("\t", None), (row.title, None))
        if outline.kind == "keywords":
            _add(file, "Timed", (f"\t{', '.join(row.keywords)}", "Source"))
    for place, section in enumerate([*sources(outline), *outline.sections]):
        if section.heading:
            heading = _add(file, "Heading 1", (section.heading, None))
            heading.paragraph_format.page_break_before = place == 0 and outline.kind == "minutes"
        _quotes(file, section)
    file.save(buffer := BytesIO())
    return buffer.getvalue()


def _blank(outline: Outline) -> WordFile:
    file = Document()
    about, page, styles = file.core_properties, file.sections[0], file.styles
    about.title = _NOT_XML.sub("", outline.title)[:255]
    about.author, about.comments = "", "Made with meetsum-tui"
    about.created = about.modified = datetime.now(UTC)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Cm(1.8)
    styles["Normal"].font.name = "Calibri"
    for name, size, before, after in (("Normal", 10, 0, 3), ("Title", 20, 0, 4), ("Heading 1", 12, 9, 2)):
        styles[name].font.size, spacing = Pt(size), styles[name].paragraph_format
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(before), Pt(after), 1
    styles["List Bullet"].element.pPr.remove_all("w:contextualSpacing")
    for name, indent in (("Task", Cm(0.635)), ("Timed", _TIME_COLUMN)):
        style = styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style.base_style = styles["Normal"]
        style.paragraph_format.left_indent, style.paragraph_format.first_line_indent = indent, -indent
    font = styles.add_style("Source", WD_STYLE_TYPE.CHARACTER).font
    font.size, font.color.rgb = Pt(9), _FAINT
    return file


def _bullet(file: WordFile, bullet: Bullet) -> None:
    style, box = ("List Bullet", "") if bullet.done is None else ("Task", "☑\t" if bullet.done else "☐\t")
    runs = zip(bullet.parts, ("Strong", None, "Strong", "Source"), strict=True)
    paragraph = _add(file, style, (box, None), *runs)
    if bullet.by_model:  # its last words lead to the line that it was written from
        link = OxmlElement("w:hyperlink", {qn("w:anchor"): f"line{bullet.key.index}"})
        link.append(paragraph.runs[-1].element)
        paragraph._p.append(link)


def _quotes(file: WordFile, section: Section) -> None:
    for quote in section.quotes:
        paragraph = _add(
            file,
            "Timed" if quote.time else "Normal",
            (quote.time and f"{quote.time}\t", "Source"),
            (quote.speaker and f"{quote.speaker}: ", "Strong"),
            (quote.marked, None),
        )
        if section.name == "sources":
            number = {qn("w:id"): str(quote.index)}
            paragraph._p.append(OxmlElement("w:bookmarkStart", number | {qn("w:name"): f"line{quote.index}"}))
            paragraph._p.append(OxmlElement("w:bookmarkEnd", number))
    if not section.quotes:
        file.add_paragraph(section.when_empty or "Nothing was found.")


def _add(file: WordFile, style: str, *runs: tuple[str | None, str | None]) -> Paragraph:
    # Looking a style up by its name takes a millisecond, which a long transcript cannot spare for each run.
    paragraph = file.add_paragraph()
    paragraph._p.style = style.replace(" ", "")
    for text, run_style in runs:
        if text:
            paragraph.add_run(_NOT_XML.sub("", text)).element.style = run_style
    return paragraph
