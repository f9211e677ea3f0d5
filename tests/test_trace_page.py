import re
import shutil
from urllib.parse import quote, unquote
from xml.sax.saxutils import quoteattr

import pytest
from playwright.sync_api import expect, sync_playwright

from browsing import DESK, HOSTILE, PHONE, TABLET, TracePage

PHOTOS = ".kiro/specs/receipt-photos"
CHANGE = "openspec/changes/restart-numbers-yearly"


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("google-chrome")
    if path is None:
        pytest.skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def open_page(folder, browser):
    problems, pages = [], []

    def open_page(*arguments, address="", device=DESK, **options):
        file = folder.path.parent / "trace.html"
        file.write_text(folder.run("trace", "--format", "html", *arguments).stdout)
        pages.append(page := browser.new_page(**device, **options))
        page.set_default_timeout(5000)
        page.on("request", lambda request: request.url.startswith("file:") or problems.append(request.url))
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(error))
        page.goto(file.as_uri() + address)
        return TracePage(page, device.get("has_touch", False))

    yield open_page
    for page in pages:
        page.close()
    assert problems == []


def write_plan(folder, name, criteria, tasks):
    """A Kiro spec whose criteria are 1.1, 1.2 and so on."""
    lines = "".join(
        f"{at}. WHEN {each} THEN the system SHALL log it\n" for at, each in enumerate(criteria, 1)
    )
    head = "# Requirements\n\n### Requirement 1: Logs\n\n#### Acceptance Criteria\n\n"
    folder.write(f".kiro/specs/{name}/requirements.md", head + lines)
    return folder.write(f".kiro/specs/{name}/tasks.md", "# Plan\n\n" + "\n".join(tasks) + "\n")


def write_long_plan(folder):
    numbers = range(1, 41)
    tasks = [f"- [ ] {at}. Log event {at}\n  - _Requirements: 1.{at}_" for at in numbers]
    return write_plan(folder, "logs", [f"event {at} occurs" for at in numbers], tasks)


def statement(name):
    return f"### Requirement: {name}\nIt SHALL hold.\n\n#### Scenario: One\n- **WHEN** a\n- **THEN** b\n\n"


@pytest.mark.parametrize("device", [DESK, PHONE], ids=["mouse", "phone"])
def test_an_address_shows_its_element_after_others_are_added(folder, open_page, device):
    folder.copy_example(".kiro")
    view = open_page(device=device)
    criterion, task = (view.address_of(view.row("1.1", each)) for each in ("Requirements", "Tasks"))
    assert (criterion, task) == (f"#{PHOTOS}:requirement:1.1", f"#{PHOTOS}:task:1.1")

    write_long_plan(folder).copy_example(".")
    folder.replace(f"{PHOTOS}/tasks.md", "- [ ] 1. Take", "- [ ] 0. Prepare\n- [ ] 1. Take")
    for address, group, text in (
        (criterion, "Requirements", "SHALL store"),
        (task, "Tasks", "Store a photo"),
    ):
        view = open_page(address=address, device=device)
        expect(view.detail.locator("pre").first).to_contain_text(text)
        assert view.can_see(view.row("1.1", group, view.spec(PHOTOS)))
    view = open_page(address=f"#{PHOTOS}", device=device)
    assert view.can_see(view.spec(PHOTOS).locator("h2"))


def test_any_id_has_an_address(folder, open_page):
    names = ["Größe der Datei", "100% of a/b: #1?", "Twice", "Twice"]
    folder.write("openspec/specs/größe/spec.md", "## Requirements\n\n" + "".join(map(statement, names)))
    view = open_page()
    addresses = [view.address_of(row) for row in view.page.locator(".node").all()]
    assert len(set(addresses)) == 4
    passed_on = [unquote(addresses[0]), "#" + quote(unquote(addresses[0][1:]), safe="")]
    for address, index in zip(addresses + passed_on, (0, 1, 2, 3, 0, 0), strict=True):
        view.page.goto("about:blank")
        view.page.goto((folder.path.parent / "trace.html").as_uri() + address)
        expect(view.detail.locator(".heading")).to_contain_text(f"spec.md:{3 + 7 * index}")
    expect(open_page(address="#gone%E0").page.get_by_role("alert")).to_contain_text("nothing at that address")


def test_only_following_a_link_adds_to_the_history(folder, open_page):
    write_long_plan(folder)
    view = open_page()
    length = view.page.evaluate("history.length")
    view.address_of(view.row("1.1"))
    view.keys(*["ArrowDown"] * 20)
    expect(view.page).to_have_url(re.compile(r":requirement:1\.21$"))
    assert view.page.evaluate("history.length") == length

    view.press(view.detail.get_by_role("link", name="21", exact=True))
    expect(view.selected).to_have_text("21")
    view.page.go_back()
    expect(view.selected).to_have_text("1.21")
    view.press(view.detail.get_by_role("button", name="Close"))
    expect(view.page).to_have_url(re.compile(r"\.html$"))


@pytest.mark.parametrize("device", [DESK, TABLET, PHONE], ids=["mouse", "tablet", "phone"])
def test_the_first_press_low_in_the_window_selects(folder, open_page, device):
    write_long_plan(folder)
    view = open_page(device=device)
    for name, y in (("1.30", 780), ("1.33", 700), ("1.36", 620)):  # each lacks the focus
        row = view.row(name)
        box = row.bounding_box()
        view.page.evaluate("by => scrollBy(0, by)", box["y"] + box["height"] / 2 - y)
        view.press_at(box["x"] + 100, y)
        expect(view.detail).to_be_visible()
        expect(view.selected).to_have_text(name)
        assert view.can_see(row)
        view.keys("Escape")


def test_the_selection_outlasts_a_double_click_and_a_drag_over_its_text(folder, open_page):
    write_long_plan(folder)
    view = open_page()
    row = view.row("1.30")
    for y in (640, 780):
        view.page.evaluate("by => scrollBy(0, by)", row.bounding_box()["y"] + 13 - y)
        for count in (1, 2):
            view.press_at(200, y, count)
        expect(view.selected).to_have_text("1.30")
        view.keys("Escape")
    view.press(row)
    box = view.detail.locator("pre").bounding_box()
    view.page.mouse.move(box["x"] + 200, box["y"] + 8)
    view.page.mouse.down()
    view.page.mouse.move(10, 300, steps=3)
    view.page.mouse.up()
    expect(view.detail).to_be_visible()


def test_each_state_has_its_mark_its_legend_and_its_remark(folder, open_page):
    boxes = ["[x]", "[-]", "[ ]*", "[ ]", "[ ]"]
    tasks = [f"- {box} {at}. Log it\n  - _Requirements: 1.{at}_" for at, box in enumerate(boxes, 1)]
    tasks[1] = "- [ ] ~~2. Log it~~ (cancelled)\n  - _Requirements: 1.2_"
    write_plan(folder, "logs", "abcdef", tasks).copy_example("docs/mikado")
    view = open_page()
    shape = "mark => getComputedStyle(mark, '::before').content"
    legend = {
        each.inner_text(): each.locator(".mark").evaluate(shape)
        for each in view.page.locator(".legend li").all()
    }
    assert len(set(legend.values())) == len(legend)
    for name, entry, remark in [
        ("1.1", "Done", "done"),
        ("1.2", "Cancelled", "its tasks are cancelled"),
        ("1.3", "Optional", "only optional tasks"),
        ("1.4", "Open", "open"),
        ("1.6", "No task", "no task"),
        ("2", "Cancelled", "cancelled"),
        ("3", "Optional", "optional"),
        ("4", "Ready", "ready"),
        ("5", "Waiting", "comes after 4"),
        ("D", "Ready with a caveat, such as anticipated", "anticipated: run an experiment first"),
    ]:
        assert view.row(name).locator(".mark").evaluate(shape) == legend[entry], name
        view.press(view.row(name))
        expect(view.detail.locator(".heading")).to_contain_text(remark)
    expect(view.row("D")).to_contain_text("anticipated")


def test_the_overview_has_the_figures_of_status(folder, open_page):
    folder.copy_example(".")
    view = open_page()
    rows = {
        row.locator("a").inner_text(): [cell.strip() for cell in row.locator("td").all_inner_texts()[1:]]
        for row in view.page.locator(".overview tbody tr").all()
    }
    assert rows.pop("openspec/specs") == ["–"] * 5
    lines = folder.run("status").stdout.splitlines()[1:]
    assert rows == {
        path: [cell.replace("/", " of ").replace(",", "") for cell in cells]
        for path, *cells in (re.split(" {2,}", line) for line in lines)
    }


def test_text_is_whole_and_keeps_its_lines(folder, open_page):
    steps = [
        f"  - Step {at} of the work, which takes some words to say\n    - and a detail" for at in range(30)
    ]
    task = "\n".join(["- [ ] 1. Log it", *steps, "  - _Requirements: 1.1_"])
    write_plan(folder, "logs", ["a very " + "long " * 200 + "event occurs"], [task])
    view = open_page()
    view.press(view.row("1.1"))
    expect(view.detail).to_contain_text("long event occurs THEN the system SHALL log it")
    view.press(view.row("1", "Tasks"))
    assert task in view.detail.inner_text()


def test_the_detail_has_design_rows_scenarios_and_decisions(folder, open_page):
    folder.copy_example(".kiro", ".work").write(
        f"{PHOTOS}/design.md",
        """
        ## Requirements Traceability

        | Requirement | Summary | Components |
        |---|---|---|
        | 1.2 | Scale down | PhotoScaler |
        """,
    )
    view = open_page()
    view.press(view.row("1.2", "Requirements"))
    expect(view.detail).to_contain_text(re.compile(r"Design.*PhotoScaler.*design\.md:5"))
    for name in ("FR-002", "TSK-101-02"):
        view.press(view.row(name))
        expect(view.detail.locator(".ties")).to_contain_text("Given a statement that was imported yesterday")
        expect(view.detail.locator(".ties")).to_contain_text("Sums of floats drift")
    view.press(view.detail.get_by_role("link", name="ADR-001"))
    expect(view.selected).to_have_text("ADR-001")
    assert view.can_see(view.row("ADR-001"))


@pytest.mark.parametrize("device", [DESK, PHONE], ids=["mouse", "phone"])
def test_search_prefers_an_id_steps_on_and_narrows_to_a_spec(folder, open_page, device):
    write_plan(folder, "alpha", ["version 1.2 starts"], ["- [ ] 1.21 Log it"]).copy_example(".kiro")
    view = open_page(device=device)
    view.search("1.2")
    view.keys("Enter")
    expect(view.selected).to_have_text("1.2")
    expect(view.detail).to_contain_text("larger than 10 MB")
    view.keys("Enter")
    expect(view.detail.locator("pre").first).to_contain_text("Queue photos")
    view.press(view.page.get_by_label("Next match"))
    expect(view.selected).to_have_text("1.21")
    view.press(view.page.get_by_label("Previous match"))
    view.keys("Shift+Enter", "Shift+Enter")
    expect(view.page.get_by_role("status")).to_have_text(re.compile(r"^(\d+) of \1$"))

    view.page.get_by_label("Spec to search").select_option(label=".kiro/specs/alpha")
    expect(view.spec(PHOTOS)).to_be_hidden()
    for name in ("1.21", "1.1"):
        view.press(view.page.get_by_label("Next match"))
        expect(view.selected).to_have_text(name)
    view.page.goto(view.page.url.partition("#")[0] + f"#{PHOTOS}:task:2")
    expect(view.row("2", "Tasks")).to_be_visible()


def test_all_errors_are_listed_and_lead_to_their_places(folder, open_page):
    folder.copy_example(".")
    view = open_page()
    errors = view.spec("All errors")
    view.press(errors.locator("summary"))
    expected = [each for each in folder.findings() if each["level"] == "error"]
    expect(errors.locator("li")).to_contain_text([each["message"] for each in expected])
    view.press(errors.get_by_role("link", name=f"{CHANGE}/specs/invoicing/spec.md:3"))
    expect(view.detail.locator(".heading")).to_contain_text("MODIFIED")
    view.press(view.detail.locator(".related", has_text="in the main spec").get_by_role("link"))
    expect(view.detail.locator(".heading")).to_contain_text("openspec/specs/invoicing/spec.md")


def test_openspec_is_grouped_by_change_and_capability(folder, open_page):
    folder.copy_example("openspec").write("openspec/changes/idea/proposal.md", "## Why\n\nTo save paper.\n")
    folder.write("openspec/specs/tax/spec.md", "## Requirements\n\n" + statement("Rates"))
    folder.write(
        f"{CHANGE}/specs/tax/spec.md",
        f"## ADDED Requirements\n\n{statement('Zones')}## REMOVED Requirements\n\n### Requirement: Rates\n",
    )
    view = open_page()
    assert view.spec(CHANGE).locator("h4, .node b").all_inner_texts() == [
        *("invoicing/MODIFIED", "Invoice numbers", "tax/ADDED", "Zones", "tax/REMOVED", "Rates", "1.1", "1.2")
    ]
    main = view.spec("openspec/specs")
    assert main.locator("h4, .node b").all_inner_texts() == ["invoicing", "Invoice numbers", "tax", "Rates"]
    view.press(view.row("Rates", within=main))
    expect(view.detail).to_contain_text(re.compile(f"Removed by.*{CHANGE}"))
    view.press(view.row("proposal.md", within=view.spec("openspec/changes/idea")))
    expect(view.detail).to_contain_text("To save paper.")


def test_artifacts_have_their_status_and_links(folder, open_page):
    folder.copy_example(".forgeplan")
    view = open_page()
    expect(view.row("ADR-001")).to_have_text(re.compile("active.*One entry with two shares.*refines PRD-001"))
    view.press(view.row("ADR-001"))
    view.press(view.detail.get_by_role("link", name="PRD-001"))
    expect(view.detail).to_contain_text("Two freelancers who share a studio")
    assert view.ids(".ties") == ["ADR-001", "EVID-001"]


def test_a_review_has_its_verdict_its_text_and_its_findings(folder, open_page):
    folder.copy_example("docs/reviews")
    view = open_page()
    view.press(view.row("F1"))
    expect(view.detail).to_contain_text(re.compile("finding, P1.*Proved by.*concurrent-retry test"))
    view.press(view.row("card-payments.md"))
    expect(view.detail).to_contain_text(re.compile("verdict: sound.*Retry a failed card charge", re.DOTALL))


@pytest.mark.parametrize("width", [320, 390, 910])
def test_nothing_is_cut_off_in_a_narrow_window(folder, open_page, width):
    write_plan(folder, "a_long_name_" * 6, ["x" * 200], ["- [ ] 1. Log"]).copy_example(
        ".kiro", ".specs", "openspec"
    )
    view = open_page(device={"viewport": {"width": width, "height": 800}, "has_touch": True})
    view.press(view.row("t-send-reminder"))
    cut = """(all, width) => all
        .filter(each => each.getBoundingClientRect().right > width).map(each => each.textContent)"""
    assert view.page.locator("td, .node, .badge, aside *, header *").evaluate_all(cut, width) == []
    expect(view.selected).to_have_text("t-send-reminder")


def test_print_has_every_requirement_in_full(folder, open_page):
    folder.copy_example(".")
    view = open_page(color_scheme="dark")
    view.press(view.page.locator(".overview").get_by_role("link", name=PHOTOS))
    # This listener runs after the page's own, and so sees what goes to the printer.
    view.page.evaluate("addEventListener('beforeprint', () => (window.printed = document.body.innerText))")
    view.page.emulate_media(media="print")
    view.page.pdf()
    printed = " ".join(view.page.evaluate("printed").split())
    for unit in folder.json("trace")["units"]:
        assert all(each["id"] in printed for each in unit["requirements"] + unit["tasks"])
    assert "#### Scenario: A deleted draft" in printed and "Traced by: t-find-overdue" in printed
    assert view.page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"
    assert view.page.locator("details[open]").count() == 1


def test_keyboard_alone_and_inert_text(folder, open_page):
    folder.copy_example(".specs", "docs/mikado")
    folder.replace(".specs/features/month-export/tasks.md", "Write entries as CSV", HOSTILE + "\u202e")
    view = open_page()
    assert view.ids(".node.gap") == ["ac-stop-when-paid"]
    assert view.ids(".node.ready") == ["t-export-button", "t-find-overdue", "C"]
    assert view.page.locator(".branches path").count() == 3

    view.keys("/", *"onerror", "Enter")
    expect(view.detail).to_contain_text(HOSTILE + "\ufffd")
    assert view.page.locator("img").count() == 0

    view.keys("/", "ControlOrMeta+a", *"three days")
    assert view.page.locator(".spec:visible").count() == 1
    view.keys("Enter", "ArrowRight")
    expect(view.selected).to_have_text("t-find-overdue")
    view.keys("Space", "Tab", "Tab", "Tab", "Tab", "Enter")
    expect(view.detail).to_contain_text("ac-first-remnider, which does not exist")
    view.keys("Shift+Tab")
    expect(view.selected).to_have_text("ac-first-reminder")
    view.keys("Escape")
    expect(view.detail).to_be_hidden()


def test_light_and_dark(folder, open_page):
    def background(view):
        return view.page.evaluate("getComputedStyle(document.body).backgroundColor")

    folder.copy_example(".kiro")
    light, dark = open_page(), open_page(color_scheme="dark")
    assert background(light) != background(dark)
    light.press(light.page.get_by_role("button", name="Light / dark"))
    assert background(light) == background(dark)


def test_a_large_real_feature_is_readable(folder, open_page):
    folder.copy_corpus("feature-specs/patchbay")
    nodes = open_page(".specs/features/signal-field").page.locator(".graph .node")
    boxes = nodes.evaluate_all("all => all.map(node => node.getBoundingClientRect().toJSON())")
    overlaps = [
        (a, b)
        for a in boxes
        for b in boxes
        if a is not b and a["left"] == b["left"] and a["top"] <= b["top"] < a["bottom"]
    ]
    assert (len(boxes), overlaps) == (19 + 44, [])
    assert nodes.locator("b").evaluate_all("all => all.every(id => id.scrollWidth <= id.clientWidth)")


def test_tests_are_a_third_column_with_their_results(folder, open_page):
    write_plan(folder, "logs", ["a occurs", "b occurs", "c occurs"], ["- [x] 1. Log\n  - _Requirements: 1_"])
    title = HOSTILE.replace("`", "")
    folder.write(
        "a.test.js", f"// Feature: logs\nit('logs a', f); // Req 1.1\nit(`{title}`, f); // Req 1.2\n"
    )
    cases = f'<testcase name="logs a"/><testcase name={quoteattr(title)}><failure/></testcase>'
    view = open_page(
        "--junit", folder.write("junit.xml", f"<testsuite>{cases}</testsuite>").path / "junit.xml"
    )
    tests = view.page.locator("[aria-label='Tests'] .node")
    expect(tests).to_contain_text(["logs a", "</script><img"])
    expect(view.page.locator("[aria-label='Requirements'] .result")).to_have_text(
        ["passed", "failed", "no test cites it"]
    )
    view.press(view.row("1.2", "Requirements"))
    expect(view.detail).to_contain_text("</script><img")
    expect(view.detail).not_to_contain_text("logs a")
    view.press(tests.first)
    expect(view.detail).to_contain_text("WHEN a occurs")
    assert view.page.title() != "1"
