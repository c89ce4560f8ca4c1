from axe_playwright_python.sync_playwright import Axe

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


def violations(page):
    options = {"runOnly": WCAG, "rules": {"label-content-name-mismatch": {"enabled": True}}}
    found = Axe().run(page, options=options).response["violations"]
    overflow = page.evaluate("document.documentElement.scrollWidth > screen.width")
    return [(v["id"], v["nodes"][0]["html"]) for v in found] + ["scrolls sideways"] * overflow


def tab_to(page, name):
    """Presses Tab until the control with this name has the focus."""
    for _ in range(120):
        label = page.evaluate(
            "(document.activeElement.labels?.[0] ?? document.activeElement).innerText"
        )
        if page.evaluate("document.activeElement !== document.body") and label.strip().startswith(
            name
        ):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"{name} cannot be reached by keyboard")


def by_keyboard(page, name, key="Enter"):
    tab_to(page, name)
    page.keyboard.press(key)
