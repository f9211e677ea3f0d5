"""What `new` writes."""

from specplumb.formats.base import Start


def files(start: Start) -> dict[str, str]:
    path = start.require_free(f"docs/mikado/mikado-{start.slug.removeprefix('mikado-')}.md")
    return {
        path: f"""# {start.title}

Try the goal. Add what breaks as a node, with the commit that you started from and the error, and revert:

`A["[ ] What to do first<br/>discovered: COMMIT<br/>error: FILE:LINE: MESSAGE"]`

```mermaid
graph TD
  G((Goal: TBD, what will be true afterwards))
  M["[ ] Pin the behaviour of TBD with a golden master"]:::anticipated
  G --> M
```
"""
    }
