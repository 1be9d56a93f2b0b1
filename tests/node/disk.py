"""Builds the virtual machine's disk from Debian's packages, without privileges."""

import re
import shutil
import subprocess
from pathlib import Path

from tests.support.binaries import ROOT, require_binary

CACHE = ROOT / ".node"
PACKAGES = (
    "busybox-static containerd containernetworking-plugins mount runc "
    "libblkid1 libc6 libmount1 libpcre2-8-0 libseccomp2 libselinux1 libsmartcols1"
)
DEBIAN_ONLY = "the node is built from the packages of Debian 12 for amd64"


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, f"{command[0]} failed: {done.stderr}"
    return done.stdout


def unpacked_packages():
    """The folder with the packages' files. They are downloaded once."""
    tree = CACHE / "packages"
    if not tree.exists():
        apt_get, dpkg = (require_binary(name, DEBIAN_ONLY) for name in ("apt-get", "dpkg"))
        downloads = CACHE / "downloads"
        shutil.rmtree(downloads, ignore_errors=True)
        downloads.mkdir(parents=True)
        kernel = re.search(
            r"Depends: (\S+)", run("apt-cache", "depends", "linux-image-cloud-amd64")
        )
        run(apt_get, "download", kernel[1], *PACKAGES.split(), cwd=downloads)
        for package in downloads.glob("*.deb"):
            run(dpkg, "-x", package, downloads / "tree")
        (downloads / "tree").rename(tree)
        shutil.rmtree(downloads)
    return tree


def build_disk(disk, packages, files):
    """An ext4 image of the packages, the kubelet, `guest/`, and more files by their paths."""
    root = disk.with_suffix(".root")
    shutil.copytree(packages, root, symlinks=True, ignore=shutil.ignore_patterns("boot", "share"))
    shutil.copytree(Path(__file__).parent / "guest", root, dirs_exist_ok=True)
    shutil.copy(require_binary("kubelet"), root / "usr/bin/kubelet")
    (root / "init").chmod(0o755)
    for name in ("mount", "umount"):
        # With the setuid bit they would run as whoever unpacked them.
        (root / "bin" / name).chmod(0o755)
    for name in ("dev", "proc", "run", "sys", "tmp", "var/log"):
        (root / name).mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(content)
    mkfs = shutil.which("mkfs.ext4") or "/sbin/mkfs.ext4"
    run(mkfs, "-q", "-O", "^has_journal", "-d", root, disk, "6G")
    shutil.rmtree(root)
