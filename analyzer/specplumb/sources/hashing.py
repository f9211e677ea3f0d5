"""Hashes. Loading OpenSSL takes as long as two git calls, and a run with nothing to check needs none."""


def digest(data: bytes, algorithm: str = "sha256") -> str:
    import hashlib

    return hashlib.new(algorithm, data, usedforsecurity=False).hexdigest()


def blob_id(data: bytes) -> str:
    """As git has it."""
    return digest(b"blob %d\0%b" % (len(data), data), "sha1")
