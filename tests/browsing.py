"""The trace's page in a browser, used with a real pointer."""

from playwright.sync_api import expect

expect.set_options(timeout=3000)
HOSTILE = '</script><img src=x onerror="document.title=1"> ``` "] --> x'
DESK = {"viewport": {"width": 1280, "height": 800}}
TABLET = {**DESK, "has_touch": True}
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
_IS_ON_TOP = """element => {
    const box = element.getClientRects()[0];
    return element.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
}"""


class TracePage:
    def __init__(self, page, has_touch):
        self.page = page
        self.has_touch = has_touch
        self.detail = page.locator("aside")
        self.selected = self.detail.locator("b").first

    def spec(self, path):
        return self.page.locator("main > details", has=self.page.locator(f"h2:text-is('{path}')"))

    def row(self, name, group="", within=None):
        rows = (within or self.page).locator(f"[aria-label='{group}'] .node" if group else ".node")
        return rows.filter(has=self.page.locator(f"b:text-is('{name}')"))

    def ids(self, selector):
        return self.page.locator(f"{selector} b").all_text_contents()

    def press_at(self, x, y, click_count=1):
        if self.has_touch:
            self.page.touchscreen.tap(x, y)
        else:
            self.page.mouse.move(x, y)
            self.page.mouse.down(click_count=click_count)
            self.page.wait_for_timeout(40)
            self.page.mouse.up(click_count=click_count)

    def press(self, target):
        if not self.can_see(target):
            target.evaluate("element => element.scrollIntoView({block: 'center'})")
        box = target.evaluate("element => element.getClientRects()[0].toJSON()")
        self.press_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def can_see(self, target):
        """It is in the window, and nothing covers it."""
        return target.evaluate(_IS_ON_TOP)

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def search(self, text):
        self.press(self.page.locator("input"))
        self.keys("ControlOrMeta+a")
        self.page.keyboard.type(text)

    def address_of(self, row):
        """Selects it, and waits for the address to follow."""
        before = self.page.url
        self.press(row)
        expect(self.page).not_to_have_url(before)
        return "#" + self.page.url.partition("#")[2]
