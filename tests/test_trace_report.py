import shutil

import pytest
from playwright.sync_api import sync_playwright

from specplumb.model.text import Text
from specplumb.syntax.mermaid import parse_flowchart

HOSTILE = '</script><img src=x onerror="document.title=1"> ``` "] --> x'


@pytest.fixture
def open_report(folder):
    browser_path = shutil.which("chromium") or shutil.which("google-chrome")
    if browser_path is None:
        pytest.skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=browser_path)
        problems = []

        def open_report(*arguments, **options):
            folder.write("report.html", folder.run("trace", "--format", "html", *arguments).stdout.encode())
            page = browser.new_page(viewport={"width": 1280, "height": 800}, **options)
            page.on(
                "request", lambda request: request.url.startswith("file:") or problems.append(request.url)
            )
            page.on("console", lambda message: problems.append(message.text))
            page.on("pageerror", lambda error: problems.append(error))
            page.goto((folder.path / "report.html").as_uri())
            return page

        yield open_report
        assert problems == []


def test_gaps_ready_work_findings_search_and_keyboard(folder, open_report):
    folder.copy_example(".specs", "docs/mikado").replace(
        ".specs/features/month-export/tasks.md", "Write entries as CSV", HOSTILE
    )
    page = open_report()
    assert page.locator(".node.gap b").all_inner_texts() == ["ac-stop-when-paid"]
    assert page.locator(".node.ready b").all_inner_texts() == ["t-export-button", "t-find-overdue", "C", "D"]
    assert page.locator(".branches path").count() == 3 and "1 of 2" in page.locator(".overview").inner_text()
    assert (
        page.locator("img").count() == 0
        and HOSTILE.replace("```", "").split()[0] in page.locator("main").inner_text()
    )

    page.keyboard.press("/")
    page.keyboard.type("three days")
    assert page.locator(".unit:visible").count() == 1
    for key in ("Enter", "ArrowRight"):
        page.keyboard.press(key)
    assert page.locator("#detail > b").inner_text() == "t-find-overdue"
    page.locator("#detail button", has_text="t-send-reminder").press("Enter")
    assert "ac-first-remnider, which does not exist" in page.locator("#detail").inner_text()
    page.keyboard.press("Escape")
    assert page.locator("#detail").is_hidden()


def test_light_and_dark(folder, open_report):
    def background(page):
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    folder.copy_example(".")
    light, dark = open_report(), open_report(color_scheme="dark")
    assert background(light) != background(dark)
    light.locator("#theme").press("Enter")
    assert background(light) == background(dark)


def test_a_large_real_feature_is_readable(folder, open_report):
    folder.copy_corpus("feature-specs/patchbay")
    page = open_report(".specs/features/signal-field")
    boxes = page.evaluate(
        "[...document.querySelectorAll('.node')].map(node => node.getBoundingClientRect().toJSON())"
    )
    overlaps = [
        (a, b)
        for a in boxes
        for b in boxes
        if a is not b and a["left"] == b["left"] and a["top"] <= b["top"] < a["bottom"]
    ]
    assert (len(boxes), overlaps) == (19 + 44, [])
    assert page.evaluate(
        "[...document.querySelectorAll('.node b')].every(id => id.scrollWidth <= id.clientWidth)"
    )


def test_mermaid(folder):
    folder.copy_example(".specs/features/month-export").replace(
        ".specs/features/month-export/tasks.md", "Write entries as CSV", HOSTILE
    )
    output = folder.run("trace", "--format", "mermaid").stdout
    chart = parse_flowchart(Text.of_file(output, "out"))
    assert (chart.errors, len(chart.links), "<img" in output or "`" in output) == ([], 4, False)
    assert ("u1t1", "ready") in chart.classes
