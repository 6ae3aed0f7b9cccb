#!/usr/bin/env python3
"""Builds a wheel and an archive of the programs for this machine, in target/dist.

On Linux and Windows the C library is linked in, so the programs need nothing of the user's system.
"""
import os
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve()
DIST = TARGET / "dist"
IS_WINDOWS = sys.platform == "win32"


def maturin():
    """The one on the path, or else one in an environment of its own."""
    scripts = TARGET / "maturin" / ("Scripts" if IS_WINDOWS else "bin")
    if not shutil.which("maturin") and not shutil.which("maturin", path=scripts):
        venv.create(scripts.parent, with_pip=True)
        subprocess.run([scripts / "python", "-m", "pip", "install", "--quiet", "maturin>=1.8,<2"], check=True)
    return shutil.which("maturin") or shutil.which("maturin", path=scripts)


def build_wheel(host):
    command = [maturin(), "build", "--release", "--locked", "--strip", "--target", host, "--out", DIST]
    if sys.platform == "linux":
        command += ["--compatibility", "manylinux2014"]
    flags = "" if sys.platform == "darwin" else "-C target-feature=+crt-static"
    subprocess.run(command, check=True, cwd=ROOT / "packaging", env={**os.environ, "RUSTFLAGS": flags})
    return next(DIST.glob("*.whl"))


def build_archive(wheel, host):
    folder = DIST / f"algofilters-{wheel.name.split('-')[1]}-{host}"
    (folder / "bin").mkdir(parents=True)
    with zipfile.ZipFile(wheel) as programs:
        for name in programs.namelist():
            if ".data/scripts/" in name:
                program = folder / "bin" / Path(name).name
                program.write_bytes(programs.read(name))
                program.chmod(0o755)
    subprocess.run([folder / "bin" / "testcase", "manuals", folder / "share"], check=True)
    shutil.copytree(ROOT / "docs", folder / "docs")
    for page in "README.md", "CHANGELOG.md":
        shutil.copy(ROOT / page, folder)
    archive = shutil.make_archive(folder, "zip" if IS_WINDOWS else "gztar", DIST, folder.name)
    shutil.rmtree(folder)
    return archive


if __name__ == "__main__":
    host = subprocess.check_output(["rustc", "--print", "host-tuple"], text=True).strip()
    shutil.rmtree(DIST, ignore_errors=True)
    wheel = build_wheel(host)
    print(wheel, build_archive(wheel, host), sep="\n")
