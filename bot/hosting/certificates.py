"""What to tell a host whose Python cannot check Discord's certificate."""

import ssl
import sys

_FIX = (
    "macOS, run Install Certificates.command in Python's folder under Applications; on Linux, "
    "install or update the package ca-certificates."
)
NO_CERTIFICATES = f"Python has no certificates to check Discord's with. On {_FIX}"


def has_certificates() -> bool:
    """Windows keeps them in a store, and fetches them when they are first needed."""
    in_folder = ssl.get_default_verify_paths().capath is not None
    in_file = ssl.create_default_context().cert_store_stats()["x509"] > 0
    return in_file or in_folder or sys.platform == "win32"


def explain_rejection(error: BaseException) -> str:
    reason = getattr(error, "verify_message", None) or type(error).__name__
    return (
        f"Discord's certificate could not be checked ({reason}). See that this computer's clock is "
        f"right. Then, on {_FIX}"
    )
