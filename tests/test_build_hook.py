"""The build hook, against a registry that is a local directory."""

import base64
import gzip
import hashlib
import io
import shutil
import tarfile

import pytest

from hatch_build import install_package

MODULE = b'import e from"libsodium";'


@pytest.fixture
def integrity(tmp_path, monkeypatch):
    """Publish version 1.0.0 of a package called `wrappers`, and return its integrity hash."""
    tarball_path = tmp_path / "registry/wrappers/-/wrappers-1.0.0.tgz"
    tarball_path.parent.mkdir(parents=True)
    with tarfile.open(tarball_path, "w:gz") as archive:
        for name, data in {"dist/modules-esm/wrappers.mjs": MODULE, "LICENSE": b"ISC"}.items():
            member = tarfile.TarInfo(f"package/{name}")
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    monkeypatch.setenv("NPM_CONFIG_REGISTRY", (tmp_path / "registry").as_uri())
    return f"sha512-{base64.b64encode(hashlib.sha512(tarball_path.read_bytes()).digest()).decode()}"


def test_a_package_is_installed_once_and_then_needs_no_registry(tmp_path, integrity):
    output_directory = tmp_path / "vendor"
    install_package("wrappers", "1.0.0", integrity, output_directory)
    shutil.rmtree(tmp_path / "registry")
    install_package("wrappers", "1.0.0", integrity, output_directory)
    module = (output_directory / "wrappers.js").read_bytes()
    assert module == gzip.decompress((output_directory / "wrappers.js.gz").read_bytes())
    assert module == b'import e from"./libsodium.js";'
    assert (output_directory / "wrappers.LICENSE").read_text() == "ISC"


def test_a_tarball_with_another_hash_is_refused(tmp_path, integrity):
    with pytest.raises(ValueError, match="expected sha512-other"):
        install_package("wrappers", "1.0.0", "sha512-other", tmp_path / "vendor")
    assert not (tmp_path / "vendor").exists()


def test_a_failed_download_names_the_url(tmp_path, integrity):
    with pytest.raises(OSError, match=r"cannot download .*wrappers-2\.0\.0\.tgz"):
        install_package("wrappers", "2.0.0", integrity, tmp_path / "vendor")
