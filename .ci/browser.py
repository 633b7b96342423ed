"""Opens reports and replays in headless Chromium, wide and narrow: `browser.py SCREENSHOTS [PAGE…]`."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).resolve().parents[1]
NORN = os.environ.get("NORN", str(ROOT / "target/release/norn"))
WIDTHS = {"wide": 1280, "narrow": 390}
MARKUP = "<img src=x onerror=alert(1)> & </script> WWW, a name that goes on far longer than anyone would want"
STUDIES = {
    "pig": f"""
        title = '{MARKUP}'
        game = 'pig'
        setup.players = 6
        variant = [{{ name = '{MARKUP}' }}, {{ name = '{"W" * 70}', setup.target = 30 }}]
    """,
    "pig-curve": "game = 'pig'\nsetup.players = 6\nsweep.'setup.target' = [10, 20, 50, 100, 200]",
    "pig-heat": "game = 'pig'\nsweep.'setup.target' = [30, 60, 90]\nsweep.'setup.head_start.2' = [0, 5, 10, 20]",
    "storm": "game = 'heroscape'\nsetup.scenario = 'storm-of-frozen-shards'",
    "wellspring": "game = 'heroscape'\nsetup.scenario = 'deadly-frozen-wellspring'",
    "forty-cards": "game = 'valhalla'\nsetup.expansions = ['thors-support']\nsetup.cards = 'forty.csv'",
    "valhalla": """
        game = 'valhalla'
        setup.players = 6
        variant = [{ name = 'base' }, { name = 'both', setup.expansions = ['thors-support', 'warriors-of-asgard'] }]
    """,
}

# Each text of a chart that leaves its picture or runs into another, and a page that scrolls sideways.
LAYOUT_FAULTS = """() => {
  const faults = [];
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  for (const svg of document.querySelectorAll("figure > svg")) {
    if (!svg.querySelector("title").textContent || !svg.querySelector("desc").textContent) {
      faults.push("a chart has no text alternative");
    }
    const frame = svg.getBoundingClientRect();
    const boxes = [...svg.querySelectorAll("text")].map((text) => [text.textContent, text.getBoundingClientRect()]);
    boxes.forEach(([text, a], index) => {
      if (a.left < frame.left - 1 || a.right > frame.right + 1 || a.top < frame.top || a.bottom > frame.bottom) {
        faults.push(`cut off: ${text}`);
      }
      for (const [other, b] of boxes.slice(index + 1)) {
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        if (across > 1 && down > 0.3 * a.height) faults.push(`overlap: ${text} and ${other}`);
      }
    });
  }
  return faults;
}"""

BELOW_THE_FOLD = """() => [...document.querySelectorAll("#answer, #stage")].some(
  (part) => part.getBoundingClientRect().bottom > innerHeight)"""


def check_sorting(page: Page) -> None:
    tables = page.locator("table:has(td[data-value]):has(th.number):has(tr + tr)").all()
    for table in tables[:3]:
        head = table.locator("th.number").first
        column = head.evaluate("head => head.cellIndex") + 1
        cells = table.locator(f"tbody:first-of-type td:nth-child({column})[data-value]")
        for descending in (False, True):
            head.locator("button").click()
            values = cells.evaluate_all("cells => cells.map((cell) => Number(cell.dataset.value))")
            assert values == sorted(values, reverse=descending), values


def check_png(page: Page) -> None:
    with page.expect_download() as download:
        page.locator("figure button").first.click()
    picture = Path(download.value.path()).read_bytes()
    assert picture.startswith(b"\x89PNG") and len(picture) > 5_000


def check_stepping(page: Page) -> None:
    told = page.locator("#log li").all_text_contents()
    middle = len(told) // 2

    def expect(step: int) -> None:
        assert page.locator("#place").text_content() == f"{step + 1} of {len(told)}"
        assert page.locator("#told").text_content() == told[step]

    expect(0)
    opening = page.locator("#stage").inner_html()
    for key, step in [("ArrowRight", 1), ("ArrowRight", 2), ("ArrowLeft", 1), ("End", len(told) - 1)]:
        page.keyboard.press(key)
        expect(step)
    assert page.locator("#stage").inner_html() != opening
    page.locator("#back").click()
    expect(len(told) - 2)
    page.keyboard.press("Space")
    assert page.locator("#play").text_content() == "Pause"
    page.keyboard.press("Space")
    # The address follows the steps after a pause, and would overwrite one that is set sooner.
    page.wait_for_function("() => stepInAddress() === now")
    page.evaluate("() => (location.hash = '#3')")
    page.wait_for_function("() => now === 2")
    if page.locator(".piece").count():
        page.locator(".piece").last.dispatch_event("click")
        assert page.locator("#named").text_content()
    if page.locator("#chances svg").count():
        page.locator("#chances svg").click()
        assert abs(page.evaluate("() => now") - middle) < len(told) / 20 + 2
    page.keyboard.press("Home")
    assert page.locator("#stage").inner_html() == opening
    page.evaluate("() => steps.forEach((_, index) => index % 7 || show(index))")
    page.locator("#slider").fill(str(middle + 1))
    expect(middle)


def check(browser: Browser, path: Path, width: int, screenshot: Path) -> list[str]:
    page = browser.new_page(viewport={"width": width, "height": 800})
    faults: list[str] = []
    page.on("console", lambda message: faults.append(f"console: {message.text}"))
    page.on("pageerror", lambda error: faults.append(f"error: {error}"))
    page.on("dialog", lambda dialog: faults.append("a name ran as a script"))
    asked: list[str] = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(path.as_uri())
    if page.locator("#slider").count():
        check_stepping(page)
    page.screenshot(path=screenshot, full_page=True)
    if width == WIDTHS["wide"] and page.evaluate(BELOW_THE_FOLD):
        faults.append("the answer is not on the first screen")
    page.evaluate("() => document.querySelectorAll('details').forEach((details) => (details.open = true))")
    faults += page.evaluate(LAYOUT_FAULTS)
    for link in page.locator("a").evaluate_all("links => links.map((link) => link.getAttribute('href'))"):
        file, _, place = link.partition("#")
        if not ((path.parent / file).is_file() if file else page.locator(f"#{place}").count()):
            faults.append(f"a link leads nowhere: {link}")
    if page.locator("figure").count():
        check_sorting(page)
        check_png(page)
    faults += [f"request: {url}" for url in asked if url != path.as_uri() and not url.startswith("data:")]
    page.close()
    return faults


def make_pages(folder: Path) -> list[Path]:
    deck = (ROOT / "configs/cards/valhalla-stand-in.csv").read_text().splitlines()
    name = "Hammer & <b>Anvil</b> of the Thunderer's Second Cousin"
    thor = [f"{name} {n},thors-support,thor,1,,,,2,strength +{1 + n % 4},fewer-or-equal" for n in range(40)]
    (folder / "forty.csv").write_text("\n".join([card for card in deck if ",thor," not in card] + thor))
    for name, text in STUDIES.items():
        (folder / f"{name}.toml").write_text(text)
    commands = [
        "run . --games 100",
        "tune pig.toml --games 2000 --vary setup.head_start.6=0..29 --target win.seat6=0.167",
        "ladder pig.toml --games 300 --search-games 12",
        "sensitivity valhalla.toml --games 40",
    ]
    for command in commands:
        subprocess.run([NORN, *command.split()], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return sorted((folder / "reports").rglob("*.html"))


def main() -> None:
    screenshots, faults = Path(sys.argv[1]), []
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        paths = [Path(page).resolve() for page in sys.argv[2:]] or make_pages(Path(scratch))
        # No name resolves, so nothing can leave the machine even if a page asks.
        offline = ["--host-resolver-rules=MAP * ~NOTFOUND", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=offline)
        for path in paths:
            for shape, width in WIDTHS.items():
                name = "-".join([*path.with_suffix("").parts[-3:], shape]).split("reports-")[-1]
                faults += [
                    f"{name}: {fault}" for fault in check(browser, path, width, screenshots / f"{name}.png")
                ]
    if faults:
        sys.exit("\n".join(faults))
    print(f"Chromium: {len(paths)} pages are sound, wide and narrow. Screenshots: {screenshots}")


if __name__ == "__main__":
    main()
