#!/usr/bin/env bash
# Builds .arm in the working directory: Debian Trixie for arm64, QEMU, and a venv with the locked aarch64 wheels.
# .arm/venv/bin/python then runs under user-mode emulation. It needs no root, chroot or binfmt.
# Usage: build-arm-root.sh UV
set -euo pipefail
uv=$1
arm_directory=$(pwd -P)/.arm
root_directory=$arm_directory/root

# The kiosk's system packages are the first string in their installer. The rest are for Picamera2.
kiosk_packages=$(sed -n '/="python3-venv /,/"$/ { s/.*="//; s/\$\*"$//; p }' hardware/kit/system-packages.sh)
packages="${kiosk_packages:?no package list in hardware/kit/system-packages.sh}
    python3-libcamera python3-prctl python3-jsonschema"

# The stamp is written last, so an interrupted build has none. The directory is in it because the launcher names it.
expected_stamp=$(echo "$arm_directory $packages" | cat - "$0" uv.lock tests/arm/requirements.txt | sha256sum)
[ "$(cat "$arm_directory/stamp" 2>/dev/null)" != "$expected_stamp" ] || exit 0

echo "Building the Arm root in .arm"
rm -f "$arm_directory/stamp"
rm -rf "$arm_directory"
download_directory=$arm_directory/downloads

# Usage: extract_packages ARCHITECTURE OUTPUT_DIRECTORY PACKAGE...
# Unpacks Trixie's packages and their dependencies. apt uses the host's mirror, keyring and proxy, but private state.
extract_packages() {
    local architecture=$1 output_directory=$2 apt_directory=$download_directory/$1 codename mirror archive
    shift 2
    codename=$(. /etc/os-release && echo "$VERSION_CODENAME")
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' "Release: $codename" "Component: main" | sed -n 1p)
    mkdir -p "$apt_directory"/{lists/partial,archives/partial,empty} "$output_directory"
    touch "$apt_directory/status"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] ${mirror:?apt has no source for $codename main} trixie main" \
        > "$apt_directory/sources.list"
    # The host's update hooks are cleared because they write to the host's caches.
    cat > "$apt_directory/apt.conf" <<EOF
#clear APT::Update;
#clear APT::Default-Release;
#clear APT::Architectures;
APT::Architecture "$architecture";
APT::Architectures { "$architecture"; };
Acquire::Languages "none";
Acquire::Retries "3";
Dir::State "$apt_directory";
Dir::State::status "$apt_directory/status";
Dir::Cache "$apt_directory";
Dir::Etc::SourceList "$apt_directory/sources.list";
Dir::Etc::SourceParts "$apt_directory/empty";
Dir::Etc::Preferences "$apt_directory/preferences";
Dir::Etc::PreferencesParts "$apt_directory/empty";
EOF
    apt-get -qq -c "$apt_directory/apt.conf" update --error-on=any
    apt-get -qq -c "$apt_directory/apt.conf" install --download-only --no-install-recommends "$@"
    for archive in "$apt_directory"/archives/*.deb; do
        dpkg-deb --extract "$archive" "$output_directory"
    done
}

# Trixie's QEMU is linked statically, so it runs on Debian 12 too.
extract_packages "$(dpkg --print-architecture)" "$download_directory/qemu" qemu-user
mv "$download_directory/qemu/usr/bin/qemu-aarch64" "$arm_directory"
extract_packages arm64 "$root_directory" $packages
ln -s usr/lib "$root_directory/lib"

# onnxruntime crashes on import if it reads an x86 /proc/cpuinfo. This describes a Pi 4's four Cortex-A72 cores.
mkdir "$root_directory/proc"
printf 'processor\t: %s\nFeatures\t: fp asimd evtstrm crc32 cpuid\nCPU implementer\t: 0x41\nCPU architecture: 8\nCPU variant\t: 0x0\nCPU part\t: 0xd08\nCPU revision\t: 3\n\n' \
    0 1 2 3 > "$root_directory/proc/cpuinfo"

# With -0, sys.executable is the launcher, so Python finds its venv and its child interpreters are emulated too.
# Bytecode is always cached, because compiling under emulation is slow.
cat > "$root_directory/usr/bin/python" <<EOF
#!/bin/sh
unset OPENBLAS_CORETYPE LD_LIBRARY_PATH PYTHONDONTWRITEBYTECODE
exec "$arm_directory/qemu-aarch64" -cpu cortex-a72 -L "$root_directory" -0 "\$0" "$root_directory/usr/bin/python3.13" "\$@"
EOF
chmod +x "$root_directory/usr/bin/python"

python=$arm_directory/venv/bin/python
site_directory=$arm_directory/venv/lib/python3.13/site-packages
"$uv" venv --quiet --no-project --system-site-packages --python "$root_directory/usr/bin/python" "$arm_directory/venv"
UV_PROJECT_ENVIRONMENT=$arm_directory/venv "$uv" sync --quiet --frozen --no-install-project --no-build --python "$python"
pwd -P > "$site_directory/checkout.pth"
"$uv" pip install --quiet --python "$python" --no-deps --no-build --requirements tests/arm/requirements.txt

# Picamera2 imports PiDNG, which has no aarch64 wheel. Its C extension is loaded only to compress a DNG, and is omitted.
"$(dirname "$uv")/pip" download --quiet --no-deps --dest "$download_directory" pidng==4.0.9
tar --extract --file "$download_directory"/pidng-*.tar.gz --directory "$site_directory" \
    --no-same-owner --strip-components 2 --wildcards '*/src/pidng'

rm -rf "$download_directory"
echo "$expected_stamp" > "$arm_directory/stamp"
