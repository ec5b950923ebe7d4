"""Starting the dashboard from the command line."""

import ipaddress
import socket
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

from fof_core.errors import UsageError
from fof_core.network import Network
from fof_core.reading import Report
from fof_core.saving.recipes import Copy, Recipe
from fof_core.ui.locations import DASHBOARD
from fof_core.ui.state import datasets
from fof_core.ui.state.datasets import Dataset


def serve(
    host: str,
    port: int | None,
    public_name: str | None,
    opening: tuple[Network, Report] | None,
    saved: tuple[Recipe, dict[str, Any]] | None,
) -> None:
    """`opening` is what every visitor starts with, and `saved` the work that it came from."""
    from streamlit.web import cli

    try:
        socket.create_server(
            (host, port or 0), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        ).close()
    except (OSError, OverflowError) as error:
        raise UsageError(
            f"Cannot listen on {host}: {error}. Choose another --host or --port."
        ) from error
    public = urlsplit(f"//{public_name.split('://')[-1]}").hostname if public_name else None
    if saved and _is_loopback(host) and not public_name:
        datasets.opening.dataset = datasets.made(saved[0])
    elif opening:  # visitors get the network, but not the files with all their other columns
        recipe = Recipe.copying(*opening)
        network = replace(opening[0], people_cells=None, unused_labels=None)
        datasets.opening.dataset = Dataset(recipe, network, Copy.of(*opening).report)
    datasets.opening.choices = saved[1] if saved else {}
    flags = [f"--server.address={host}", *([f"--server.port={port}"] if port else [])]
    if public:  # a proxy may pass its own name on as the host, or only as the origin
        flags += [
            f"--server.allowedHosts={public}",
            f"--server.corsAllowedOrigins=https://{public}",
        ]
    if _is_loopback(host):
        flags += [f"--server.allowedHosts={name}" for name in ("localhost", "127.0.0.1", host)]
    else:
        # Visitors come by any name. Given an address, Streamlit does not look one up online.
        name = socket.gethostname() if host in ("0.0.0.0", "::") else host
        flags += ["--server.allowedHosts=*", f"--browser.serverAddress={name}"]
    cli.main(["run", str(DASHBOARD / "app.py"), *flags])


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
