"""Where `app.py`, the pages and the samples are: within the package in a wheel, else beside it."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
DASHBOARD = _PACKAGE / "dashboard" if (_PACKAGE / "dashboard").is_dir() else _PACKAGE.parent


def page_path(name: str) -> Path:
    return DASHBOARD / "pages" / f"{name}.py"
