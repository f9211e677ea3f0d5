"""Root-relative paths with forward slashes. The root itself is the empty string."""


def parent(path: str) -> str:
    return path.rpartition("/")[0]


def basename(path: str) -> str:
    return path.rpartition("/")[2]


def join(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder else name


def is_within(path: str, folder: str) -> bool:
    """True for the folder itself too."""
    return not folder or path == folder or path.startswith(folder + "/")


def ends_with(path: str, suffix: str) -> bool:
    """In whole names of folders and files."""
    return f"/{path}".endswith(f"/{suffix}")


def split_at(path: str, folder: str) -> tuple[str, list[str]] | None:
    """The path of the innermost folder of that name, and the parts of `path` below it."""
    if folder not in path:
        return None
    above, found, below = f"/{path}".rpartition(f"/{folder}/")
    return (join(above[1:], folder), below.split("/")) if found else None


def is_markdown(path: str) -> bool:
    return path.lower().endswith((".md", ".markdown"))
