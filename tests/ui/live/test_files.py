"""Documents in the page: their pages, pasting, and the text that the user takes away."""

import base64
import io
from pathlib import Path

import pytest

from assistant.lab.drivers.browser import browser_tab
from tests.scene.printing import Sheet, pdf

pytestmark = pytest.mark.browser
PASTE = """async (png) => {
  const clipboardData = new DataTransfer();
  const blob = await (await fetch(`data:image/png;base64,${png}`)).blob();
  clipboardData.items.add(new File([blob], "image.png", { type: "image/png" }));
  document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""
LONG = (
    "Ingredients: wheat flour, water, rapeseed oil, dried yeast, sea salt, and 2.5% sesame seeds."
)


def test_the_pages_of_a_pdf_are_turned_read_copied_and_saved(app, has_chromium, tmp_path):
    pages = [[(60, 700, text)] for text in ("The first sheet", "Take ½ tablet", "The last sheet")]
    (tmp_path / "leaflet.pdf").write_bytes(pdf(*pages))
    with browser_tab(app) as tab:
        page = tab.page
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        tab.wait_for_models()
        assert not page.is_visible("#next-page")
        page.set_input_files("#file", tmp_path / "leaflet.pdf")
        tab.hear("several pages")
        for key, heard in (("t", "Nothing is being read"), ("PageUp", "the first page")):
            page.keyboard.press(key)
            tab.hear(heard)
        page.keyboard.press("PageDown")
        for heard in ("Page 2 of 3", "Take ½ tablet", "End of the page"):
            tab.hear(heard)
        assert page.inner_text("#answer") == "Take ½ tablet"
        page.keyboard.press("t")
        tab.hear("copied")
        assert page.evaluate("navigator.clipboard.readText()") == "Take ½ tablet"
        with page.expect_download() as saved:
            page.keyboard.press("b")
        assert Path(saved.value.path()).read_text(encoding="utf-8") == "Take ½ tablet\n"
        page.keyboard.press("Alt+Shift+PageDown")
        tab.hear("End of the text")
        page.keyboard.press("PageDown")
        tab.hear("the last page")
        assert (page.inner_text("#page-number"), tab.errors) == ("Page 3 of 3", [])


def test_a_pasted_picture_is_read_aloud_in_pieces(app, has_chromium):
    Sheet((1900, 200)).lines(LONG).image.save(png := io.BytesIO(), "PNG")
    with browser_tab(app) as tab:
        tab.wait_for_models()
        tab.page.evaluate(PASTE, base64.b64encode(png.getvalue()).decode())
        tab.hear("File open")
        tab.page.keyboard.press("r")
        tab.hear("End of the text")
        assert tab.heard().count(LONG) == 1
        assert [audio["more"] for audio in tab.events("Audio")] == [True, False]
        (first,), (second,) = (
            [sound for sound in tab.events(kind) if sound["text"] == LONG]
            for kind in ("Sound", "Piece")
        )
        assert second["at"] - first["at"] >= 0.9 * first["seconds"]
        assert second["peak"] > 0.1
