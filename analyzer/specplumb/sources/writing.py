"""Writing files so that a crash loses nothing."""

import contextlib
import os
import stat

from specplumb.errors import CannotCheck


def write_atomically(path: str, data: bytes) -> None:
    """Replace a file's content in one step, keeping its mode and any link to it."""
    target = os.path.realpath(path)
    temporary = os.path.join(os.path.dirname(target), f".specplumb-{os.urandom(6).hex()}.tmp")
    try:
        mode = os.stat(path).st_mode if os.path.exists(path) else None
        if mode is not None and not stat.S_ISREG(mode):
            with open(path, "wb") as device:  # /dev/stdout or a pipe must not be replaced
                device.write(data)
            return
        with open(temporary, "xb") as file:
            if mode is not None:
                os.chmod(temporary, stat.S_IMODE(mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(temporary, target)
    except OSError as error:
        raise CannotCheck(f"{path} cannot be written: {(error.strerror or str(error)).lower()}.") from None
    finally:
        with contextlib.suppress(OSError):
            os.unlink(temporary)
