"""Save and recalculate files with a real spreadsheet program."""

import shutil
import subprocess

import pytest

needs_libreoffice = pytest.mark.skipif(not shutil.which("soffice"), reason="no LibreOffice here")


def saved_by_libreoffice(source, suffix, folder):
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", suffix, "--outdir", folder, source]
    subprocess.run(command, check=True, capture_output=True)
    return folder / f"{source.stem}.{suffix.partition(':')[0]}"
