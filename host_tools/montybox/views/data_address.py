"""An address that holds its own file, so that nothing more need be fetched."""

from base64 import b64encode

SVG, DOWNLOAD = "image/svg+xml", "application/octet-stream"


def data_address(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"
