"""Build hook that fetches the phone page's libraries from the npm registry, without Node.js.

`package-lock.json` pins each version and hash. Wheels and source archives contain the files, so they install offline.
"""

import base64
import gzip
import hashlib
import io
import json
import os
import tarfile
from pathlib import Path
from typing import Any
from urllib.request import urlopen

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PACKAGE_NAMES = ("libsodium", "libsodium-wrappers")
DEFAULT_REGISTRY_URL = "https://registry.npmjs.org"
DOWNLOAD_TIMEOUT_SECONDS = 120


def download_tarball(name: str, version: str, expected_integrity: str) -> bytes:
    """Return the tarball of package `name` at `version`. Raise ValueError unless its hash is `expected_integrity`."""
    registry_url = os.environ.get("NPM_CONFIG_REGISTRY", DEFAULT_REGISTRY_URL).rstrip("/")
    url = f"{registry_url}/{name}/-/{name}-{version}.tgz"
    try:
        with urlopen(url, timeout=DOWNLOAD_TIMEOUT_SECONDS) as response:
            tarball: bytes = response.read()
    except OSError as error:
        raise OSError(f"cannot download {url}: {error}; set NPM_CONFIG_REGISTRY to use a mirror") from error
    integrity = f"sha512-{base64.b64encode(hashlib.sha512(tarball).digest()).decode()}"
    if integrity != expected_integrity:
        raise ValueError(f"{url} has integrity {integrity}, expected {expected_integrity}")
    return tarball


def install_package(name: str, version: str, integrity: str, output_directory: Path) -> None:
    """Write the ES module and licence of package `name` to `output_directory`, unless they are already there."""
    stamp_path = output_directory / f"{name}.integrity"
    if stamp_path.exists() and stamp_path.read_text() == integrity:
        return
    with tarfile.open(fileobj=io.BytesIO(download_tarball(name, version, integrity))) as archive:
        module = archive.extractfile(f"package/dist/modules-esm/{name}.mjs").read()
        licence = archive.extractfile("package/LICENSE").read()
    # A browser cannot resolve a bare module specifier.
    module = module.replace(b'from"libsodium"', b'from"./libsodium.js"')
    output_directory.mkdir(parents=True, exist_ok=True)
    (output_directory / f"{name}.js").write_bytes(module)
    (output_directory / f"{name}.js.gz").write_bytes(gzip.compress(module, mtime=0))
    (output_directory / f"{name}.LICENSE").write_bytes(licence)
    stamp_path.write_text(integrity)


class BrowserLibraryHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root_directory = Path(self.root)
        locked_packages = json.loads((root_directory / "package-lock.json").read_bytes())["packages"]
        for name in PACKAGE_NAMES:
            package = locked_packages[f"node_modules/{name}"]
            install_package(name, package["version"], package["integrity"], root_directory / "ui/phones/vendor")
