"""`companion setup --hotspot` on a temporary root, with the real update-alternatives."""

import configparser
import shutil
import subprocess

import pytest

from hardware.hotspot import ADDRESS, PROFILE_COPY, read_credentials
from hardware.setup.hotspot import FIRMWARE_LINK_GROUP, KERNEL_COMMAND_LINE, PROFILE
from tests.pi_root import contents, setup
from tests.programs import program
from tests.tools import tool


def update_alternatives(root, *arguments):
    subprocess.run([tool("update-alternatives"), "--quiet", "--root", root, *arguments], check=True)


@pytest.fixture
def firmware_directory():
    return "/usr/lib/firmware/cypress"


@pytest.fixture(autouse=True)
def wifi_configuration(root, firmware_directory):
    """Set a Wi-Fi country, and register both firmware files with the priorities that firmware-brcm80211 gives them."""
    for directory in "boot/firmware", "etc/alternatives", "var/lib/dpkg/alternatives", f".{firmware_directory}":
        (root / directory).mkdir(parents=True)
    (root / KERNEL_COMMAND_LINE).write_text("console=tty1 rootwait cfg80211.ieee80211_regdom=GB\n")
    for variant, priority in ("standard", "50"), ("minimal", "10"):
        path, link = (
            f"{firmware_directory}/cyfmac43455-sdio-{variant}.bin",
            f"{firmware_directory}/cyfmac43455-sdio.bin",
        )
        (root / f".{path}").write_text(variant)
        update_alternatives(root, "--install", link, FIRMWARE_LINK_GROUP, path, priority)


def get_firmware_variant(root):
    return (root / "etc/alternatives" / FIRMWARE_LINK_GROUP).readlink().stem.rpartition("-")[2]


def read_files(root):
    return {path: data for path, data in contents(root).items() if not path.startswith("var/log/")}


def parse_profile(text):
    profile = configparser.ConfigParser(interpolation=None)
    profile.read_string(text)
    return {(section, key): value for section in profile.sections() for key, value in profile[section].items()}


@pytest.mark.parametrize("firmware_directory", ["/lib/firmware/cypress", "/usr/lib/firmware/cypress"])
def test_the_hotspot_is_wpa2_without_pmf_on_the_minimal_firmware(root):
    assert setup(root, "--hotspot").exit_code == 0
    credentials, profile = read_credentials(root), parse_profile((root / PROFILE).read_text())
    expected = {
        ("connection", "autoconnect-priority"): "999",
        ("wifi", "mode"): "ap",
        ("wifi", "ssid"): credentials.ssid,
        ("wifi-security", "key-mgmt"): "wpa-psk",
        ("wifi-security", "proto"): "rsn;",
        ("wifi-security", "pmf"): "1",
        ("wifi-security", "psk"): credentials.password,
        ("ipv4", "method"): "shared",
        ("ipv4", "address1"): f"{ADDRESS}/24",
    }
    assert profile.items() >= expected.items()
    assert [(root / path).stat().st_mode & 0o777 for path in (PROFILE, PROFILE_COPY)] == [0o600, 0o600]
    assert get_firmware_variant(root) == "minimal"


def test_a_dry_run_lists_the_same_steps_and_changes_nothing(root):
    before, dry_run = contents(root), setup(root, "--hotspot", "--dry-run")
    assert contents(root) == before
    steps = [line for line in dry_run.output.splitlines() if line.startswith("- ")]
    assert "minimal Wi-Fi firmware" in steps[-1]
    assert setup(root, "--hotspot").output.splitlines()[: len(steps)] == steps


@pytest.mark.parametrize("arguments", [["--hotspot"], []])
def test_a_second_run_changes_nothing(root, arguments):
    setup(root, "--hotspot")
    before, result = contents(root), setup(root, *arguments)
    assert (result.exit_code, contents(root)) == (0, before)
    assert "\n- " not in f"\n{result.output}"


def test_a_deleted_profile_and_a_changed_firmware_are_restored_with_the_same_password(root):
    setup(root, "--hotspot")
    before = read_files(root)
    (root / PROFILE).unlink()
    update_alternatives(root, "--auto", FIRMWARE_LINK_GROUP)
    setup(root, "--hotspot")
    assert read_files(root) == before


@pytest.mark.parametrize("data", [b"", b"\xff\x00", b"psk=no section", b"[wifi]\nssid=T\n[wifi-security]\npsk=short"])
def test_a_damaged_copy_gives_no_credentials_and_is_replaced(root, data):
    setup(root, "--hotspot")
    (root / PROFILE_COPY).write_bytes(data)
    assert read_credentials(root) is None
    setup(root, "--hotspot")
    assert f"psk={read_credentials(root).password}\n" in (root / PROFILE).read_text()


@pytest.mark.parametrize("option", ["--no-hotspot", "--undo"])
def test_removal_restores_the_system_and_the_next_hotspot_has_a_new_password(root, option):
    if option == "--no-hotspot":
        setup(root)
    before = read_files(root)
    setup(root, "--hotspot")
    old_password = read_credentials(root).password
    for _ in range(2):
        assert setup(root, option).exit_code == 0
        assert read_files(root) == before
    setup(root, "--hotspot")
    assert read_credentials(root).password != old_password


def test_undo_keeps_a_firmware_that_the_user_selected(root, firmware_directory):
    update_alternatives(root, "--set", FIRMWARE_LINK_GROUP, f"{firmware_directory}/cyfmac43455-sdio-minimal.bin")
    setup(root)
    setup(root, "--undo")
    assert get_firmware_variant(root) == "minimal"


@pytest.mark.parametrize(
    ("path", "advice"),
    [(KERNEL_COMMAND_LINE, "do_wifi_country"), (f"var/lib/dpkg/alternatives/{FIRMWARE_LINK_GROUP}", "--reinstall")],
)
def test_a_failed_precondition_is_explained_before_anything_changes(root, path, advice):
    (root / path).write_text("console=tty1 rootwait\n")
    before, result = contents(root), setup(root, "--hotspot")
    assert (result.exit_code, contents(root)) == (1, before)
    assert advice in result.output


def test_the_password_is_in_no_command_line_or_message_and_the_network_is_not_restarted(root, tmp_path, monkeypatch):
    real_paths = {name: shutil.which(name) for name in ("install", "systemctl", "update-alternatives")}
    calls = {name: program(monkeypatch, tmp_path, name, f'exec {path} "$@"') for name, path in real_paths.items()}
    nmcli_calls = program(monkeypatch, tmp_path, "nmcli")
    success = setup(root, "--hotspot")
    credentials = read_credentials(root)
    assert PROFILE in calls["install"].read_text()
    (root / PROFILE).unlink()
    program(monkeypatch, tmp_path, "install", "exit 1")
    failure = setup(root, "--hotspot")
    assert (success.exit_code, failure.exit_code) == (0, 1)
    texts = [success.output, failure.output, repr(credentials), *(path.read_text() for path in calls.values())]
    assert [text for text in texts if credentials.password in text] == []
    assert nmcli_calls.read_text() == ""
    assert "NetworkManager" not in calls["systemctl"].read_text()
