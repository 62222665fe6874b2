"""SVG and PDF, with rounded numbers and no dates, so that every machine writes the same files."""

import io
import re
from xml.sax.saxutils import escape

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from ..shapes import Point, rectangle
from .canvas import WHITE, Drawing, Shape, Text, area, bounds, place

FIGURE_WIDTH = 900  # pixels
DASH = 5  # line widths


def fixed(value: float, places: int = 3) -> float:
    """Rounded twice, so that a last-bit difference between machines cannot tip a half."""
    return round(round(value, 6), places) + 0.0


def figure_svg(drawing: Drawing, title: str) -> bytes:
    """Cropped, and on white so that it reads on a dark page too."""
    left, bottom, right, top = bounds(drawing)
    margin = round((right - left) / 50)
    width, height = right - left + 2 * margin, top - bottom + 2 * margin
    paper = area(rectangle(width, height, (width / 2, height / 2)), WHITE, None)
    return _svg([paper, *place(drawing, (margin - left, margin - bottom))], (width, height), title)


def pdf(pages: list[Drawing], size: Point, title: str) -> bytes:
    """Uncompressed, because zlib's output differs between builds."""
    file = io.BytesIO()
    canvas = Canvas(file, (size[0] * mm, size[1] * mm), invariant=True, pageCompression=0)
    canvas.setTitle(title)
    canvas.setAuthor("Montybox")
    canvas.setViewerPreference("PrintScaling", "None")
    for page in pages:
        canvas.scale(mm, mm)
        canvas.setLineCap(1)
        canvas.setLineJoin(1)
        for item in page:
            if isinstance(item, Text):
                _pdf_text(canvas, item)
            else:
                _pdf_shape(canvas, item)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def substance(data: bytes) -> list[bytes]:
    """What decides whether a file is stale: of a PDF only the pages, as the wrapping is its library's."""
    if not data.startswith(b"%PDF"):
        return [data]
    return [
        b" ".join(part.split()) for part in re.findall(rb"(?s)/MediaBox \[.*?\]|stream\n.*?endstream", data)
    ]


def _svg(drawing: Drawing, size: Point, title: str) -> bytes:
    def number(value: float) -> str:
        return f"{fixed(value, 2):.10g}"

    outer_size = f'width="{FIGURE_WIDTH}" height="{round(FIGURE_WIDTH * size[1] / size[0])}"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {outer_size} viewBox="0 0 {size[0]:g} {size[1]:g}" '
        'font-family="Helvetica, Arial, sans-serif" stroke-linecap="round" stroke-linejoin="round" '
        'fill-rule="evenodd">',
        f"<title>{escape(title)}</title>",
    ]
    for item in drawing:
        if isinstance(item, Text):
            weight = ' font-weight="bold"' if item.bold else ""
            lines.append(
                f'<text x="{number(item.at[0])}" y="{number(size[1] - item.at[1])}" fill="{item.colour}" '
                f'font-size="{number(item.size)}" text-anchor="{item.anchor}"{weight}>'
                f"{escape(item.words)}</text>"
            )
        else:
            end = "Z" if item.closed else ""
            data = "".join(
                "M" + " ".join(f"{number(x)},{number(size[1] - y)}" for x, y in path) + end
                for path in item.paths
            )
            pen = f' stroke="{item.stroke}" stroke-width="{number(item.width)}"' if item.stroke else ""
            dashes = f' stroke-dasharray="{number(DASH * item.width)}"' if item.dashed else ""
            lines.append(f'<path fill="{item.fill or "none"}"{pen}{dashes} d="{data}"/>')
    return "\n".join([*lines, "</svg>\n"]).encode()


def _pdf_text(canvas: Canvas, text: Text) -> None:
    canvas.setFillColor(text.colour)
    canvas.setFont("Helvetica-Bold" if text.bold else "Helvetica", fixed(text.size))
    write = {"start": canvas.drawString, "middle": canvas.drawCentredString, "end": canvas.drawRightString}
    write[text.anchor](fixed(text.at[0]), fixed(text.at[1]), text.words)


def _pdf_shape(canvas: Canvas, shape: Shape) -> None:
    outline = canvas.beginPath()
    for path in shape.paths:
        for index, (x, y) in enumerate(path):
            (outline.lineTo if index else outline.moveTo)(fixed(x, 2), fixed(y, 2))
        if shape.closed:
            outline.close()
    if shape.stroke:
        canvas.setStrokeColor(shape.stroke)
        canvas.setLineWidth(fixed(shape.width))
        canvas.setDash([fixed(DASH * shape.width)] if shape.dashed else [])
    if shape.fill:
        canvas.setFillColor(shape.fill)
    canvas.drawPath(outline, stroke=bool(shape.stroke), fill=bool(shape.fill))
