#!/usr/bin/env python3
"""Installs the wheel and unpacks the archive of target/dist outside the checkout, and grades with each."""
import shutil
import subprocess
import tempfile
import venv
from pathlib import Path

from dist import DIST, IS_WINDOWS, ROOT

with tempfile.TemporaryDirectory() as scratch:
    folder = Path(scratch)
    venv.create(folder / "env", with_pip=True)
    scripts = folder / "env" / ("Scripts" if IS_WINDOWS else "bin")
    subprocess.run([scripts / "python", "-m", "pip", "install", "--no-index", next(DIST.glob("*.whl"))], check=True)
    shutil.unpack_archive(next(DIST.glob("*.zip" if IS_WINDOWS else "*.tar.gz")), folder)
    submissions = shutil.copytree(ROOT / "tests" / "submissions", folder / "submissions")
    for programs in scripts, next(folder.glob("algofilters-*")) / "bin":
        subprocess.run([programs / "testcase", "check"], check=True, cwd=folder, stdout=subprocess.DEVNULL)
        subprocess.run([programs / "testcase", "grade", submissions], check=True, cwd=folder)
