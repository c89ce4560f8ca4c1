import io

import pytest
from PIL import Image

from assistant.documents import MAX_PAGES, Document
from assistant.errors import BadInput
from tests.scene.printing import Sheet, pdf

ROWS = [("Item", "Qty", "Price"), ("Pens", "3", "£4.50"), ("Ink", "", "£0.05")]
INVOICE = [
    (60 + 150 * c, 700 - 30 * r, cell) for r, row in enumerate(ROWS) for c, cell in enumerate(row)
]


def tiff(*images):
    images[0].save(buffer := io.BytesIO(), "TIFF", save_all=True, append_images=images[1:])
    return buffer.getvalue()


def texts(photos, content):
    return [photos.read(sheet.pixels, sheet.origin).text for sheet in Document("file", content)]


def test_a_pdf_gives_its_own_text_in_the_order_of_its_layout(photos):
    content = pdf(INVOICE[::-1], [], [(60, 700, "Code Il1O0 ends.")])
    assert texts(photos, content) == [
        "Item, Qty, Price\nPens: Qty, 3; Price, £4.50\nInk: Price, £0.05",
        "Page 2 of 3. I see no text that I can read.",
        "Code Il1O0 ends.",
    ]


@pytest.mark.parametrize("hiding", [b"3 Tr", b"1 g"])
def test_text_that_does_not_show_is_not_read(photos, hiding):
    stream = b"BT /F 14 Tf 60 700 Td (Pay 20 pounds) Tj %s 0 -40 Td (Pay 90 pounds) Tj ET" % hiding
    assert texts(photos, pdf(stream)) == ["Pay 20 pounds"]


def test_raised_cents_and_turned_pages_are_read_from_the_picture(photos):
    raised = b"BT /F 60 Tf 60 700 Td ($4) Tj /F 32 Tf 20 Ts (99) Tj ET"
    assert texts(photos, pdf(raised)) == ["$4.99"]
    assert texts(photos, pdf([(60, 700, "Pay 20 pounds today")], extra=b"/Rotate 90")) == [
        "Pay 20 pounds today"
    ]


def test_every_page_of_a_scan_is_read(photos):
    images = [Sheet().lines(text).image for text in ("The first sheet", "The second sheet")]
    pages = tiff(*(image.copy() for image in images))
    images[0].save(scan := io.BytesIO(), "PDF", save_all=True, append_images=images[1:])
    for content in (scan.getvalue(), pages):
        assert texts(photos, content) == ["The first sheet", "The second sheet"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"%PDF-1.4 and nothing more", "this PDF is damaged"),
        (
            pdf([]).replace(
                b"/Root",
                b"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O(%s)/U(%s)>>/ID[(a)(a)]/Root"
                % (b"o" * 32, b"u" * 32),
            ),
            "needs a password",
        ),
        (pdf(*[[]] * (MAX_PAGES + 1)), f"limit of {MAX_PAGES} pages"),
    ],
    ids=["damaged", "locked", "long"],
)
def test_a_bad_pdf_is_named_with_its_cause(content, cause):
    with pytest.raises(BadInput, match=f"letter.pdf: .*{cause}"):
        Document("letter.pdf", content)


def test_an_animation_is_one_page():
    frames = [Image.new("RGB", (20, 20), colour) for colour in ("red", "blue")]
    frames[0].save(buffer := io.BytesIO(), "GIF", save_all=True, append_images=frames[1:])
    assert Document("a.gif", buffer.getvalue()).pages == 1
