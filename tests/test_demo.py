import re
import sys

from support import ROOT


def test_the_demo_shows_each_command_at_work_on_one_screen(folder):
    lines = folder.process(sys.executable, ROOT / "scripts/demo.py", check=True).stdout.splitlines()
    assert re.findall(r"(?:error|warning) (\w+)|^Renamed", "\n".join(lines), re.M) == [
        "P1",
        "CODE1",
        "GIT3",
        "",
    ]
    assert (len(lines) <= 24, "check examples" in lines[-1]) == (True, True)
