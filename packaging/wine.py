"""Tries the Windows app on Debian or Ubuntu, under Wine. Needs micromamba, for Windows' Python.

python3 packaging/wine.py test [PYTEST ARGUMENT...]    runs the tests and, with no arguments, the self-check
python3 packaging/wine.py build                        builds the installer into dist/, and tries it

Wine's drive is kept in DICTION_WINE, or else in ~/.cache/diction-atlas-wine. It gets a copy of the
checkout, in which run.py and build.py work as they do on Windows.
"""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import windows
from product import BUILD, NAME
from run import FONT_PACKAGE, ROOT, call, install_from_system

PREFIX = Path(os.environ.get("DICTION_WINE") or "~/.cache/diction-atlas-wine").expanduser().absolute()
DRIVE = PREFIX / "drive_c"
CHECKOUT = DRIVE / "checkout"
_PYTHON = r"C:\python\python.exe"
_PYTHON_VERSION = "3.11"  # later ones call CopyFile2, which Wine 8 lacks
_FONTS = Path("/usr/share/fonts/truetype/dejavu")
_PROGRAMS = {
    "wine": "wine",
    "wineserver": "wine64",
    "makensis": "nsis",
    "x86_64-w64-mingw32-ld": "binutils-mingw-w64-x86-64",
    "Xvfb": "xvfb",
}
_ENVIRONMENT = {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    # The first two are replaced. The others would open dialogs, or add to the Linux desktop's menus.
    "WINEDLLOVERRIDES": "mscms,ucrtbase=n,b;mscoree,mshtml,winedbg.exe,winemenubuilder.exe=",
    "WINEPATH": r"C:\python\Library\bin",  # where PyInstaller finds SQLite and Python's other libraries
    "LC_ALL": "C.UTF-8",  # in which Wine keeps the names of files
}

# What Windows has and Wine 8 lacks. Rust's runtime calls ProcessPrng. Qt works if the others return 0.
_COLOUR_FUNCTIONS = (
    "GetColorProfileFromHandle CloseColorProfile WcsCreateIccProfile OpenColorProfileW".split()
)
_ICU_FUNCTIONS = """UCNV_FROM_U_CALLBACK_SUBSTITUTE UCNV_TO_U_CALLBACK_SUBSTITUTE ucnv_cbFromUWriteUChars
    ucnv_cbToUWriteUChars ucnv_close ucnv_countAvailable ucnv_fromUCountPending ucnv_fromUnicode
    ucnv_getAvailableName ucnv_getFromUCallBack ucnv_getMaxCharSize ucnv_getName ucnv_getStandardName
    ucnv_getToUCallBack ucnv_open ucnv_reset ucnv_setFromUCallBack ucnv_setToUCallBack ucnv_toUCountPending
    ucnv_toUnicode""".split()
_STAND_INS = {
    "bcryptprimitives.dll": {"ProcessPrng": "advapi32.SystemFunction036"},
    "icuuc.dll": dict.fromkeys(_ICU_FUNCTIONS, "return_zero"),
    "mscms.dll": dict.fromkeys(_COLOUR_FUNCTIONS, "return_zero"),
}
_RETURN_ZERO = ".globl return_zero\nreturn_zero:\n xor %eax, %eax\n ret\n"


def main(arguments: list[str]) -> None:
    if arguments[:1] != ["test"] and arguments != ["build"]:
        sys.exit(__doc__)
    BUILD.mkdir(exist_ok=True)
    with _windows():
        if arguments == ["build"]:
            _wine(_PYTHON, r"packaging\build.py", "--no-installer")
            _try_installer(windows.make_installer(CHECKOUT / BUILD.name))
        elif arguments == ["test"]:
            _wine(_PYTHON, r"packaging\run.py", "test", "--numprocesses", "auto", "--dist", "loadfile")
            _self_check(r".venv\Scripts\diction-gui.exe")
        else:
            _wine(_PYTHON, r"packaging\run.py", *arguments)


@contextmanager
def _windows() -> Iterator[None]:
    """A running Wine with a screen of its own, Python and the checkout."""
    missing = {name: package for name, package in _PROGRAMS.items() if not shutil.which(name)}
    install_from_system(missing | ({} if _FONTS.is_dir() else {"a font": FONT_PACKAGE}))
    for name in ("PYTHONDONTWRITEBYTECODE", "PYTHONHOME", "PYTHONPATH", "QT_QPA_PLATFORM", "WAYLAND_DISPLAY"):
        os.environ.pop(name, None)
    os.environ.update(_ENVIRONMENT)
    PREFIX.mkdir(parents=True, exist_ok=True)
    with _screen():
        if subprocess.call(["wineserver", "--persistent"]):
            sys.exit(f"Wine is already running in {PREFIX}. Wait for it, or name another DICTION_WINE.")
        try:
            # Wine's services start here, and would hold a pipe on our output open.
            nowhere = subprocess.DEVNULL
            subprocess.check_call(["wine", "winecfg", "-v", "win10"], stdout=nowhere, stderr=nowhere)
            if not (DRIVE / "python" / "python.exe").exists():
                _equip()
            _copy_checkout()
            yield
        finally:
            subprocess.call(["wineserver", "--kill"])  # this drive's alone


@contextmanager
def _screen() -> Iterator[None]:
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1440x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        os.environ["DISPLAY"] = f":{server.stdout.readline().strip()}"
        try:
            yield
        finally:
            server.terminate()


def _equip() -> None:
    for font in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"):  # with no screen, Qt takes the first family
        shutil.copy(_FONTS / font, DRIVE / "windows" / "Fonts")
    for library, functions in _STAND_INS.items():
        _link(DRIVE / "windows" / "system32" / library, functions)
    wanted = ["--platform", "win-64", "--channel", "conda-forge", f"python={_PYTHON_VERSION}"]
    call("micromamba", "create", "--yes", "--quiet", "--prefix", DRIVE / "python", *wanted)
    shutil.copy(DRIVE / "python" / "ucrtbase.dll", DRIVE / "windows" / "system32")  # NumPy aborts on Wine's


def _link(library: Path, functions: dict[str, str]) -> None:
    with TemporaryDirectory() as folder:
        source, code, exports = (Path(folder, name) for name in ("zero.s", "zero.o", "exports.def"))
        source.write_text(_RETURN_ZERO)
        exports.write_text("EXPORTS\n" + "".join(f"{name}={body}\n" for name, body in functions.items()))
        call("x86_64-w64-mingw32-as", "-o", code, source)
        call("x86_64-w64-mingw32-ld", "--shared", "--entry=0", "-o", library, code, exports)


def _copy_checkout() -> None:
    CHECKOUT.mkdir(exist_ok=True)
    for name in ("diction_gui", "docs", "packaging", "resources", "tests"):
        shutil.rmtree(CHECKOUT / name, ignore_errors=True)
        shutil.copytree(ROOT / name, CHECKOUT / name, ignore=shutil.ignore_patterns("__pycache__"))
    for path in filter(Path.is_file, ROOT.glob("[!.]*")):
        shutil.copy(path, CHECKOUT)


def _wine(*command: object) -> None:
    # Under Wine 8, Python cannot start if its output is a file.
    with subprocess.Popen("cat", stdin=subprocess.PIPE) as relay:
        call("wine", *command, folder=CHECKOUT, output=relay.stdin)


def _self_check(program: object) -> None:
    picture = BUILD / "wine-self-check.png"
    picture.unlink(missing_ok=True)
    _wine(program, "--self-check", f"Z:{picture}")
    print(f"The self-check passed, and saved {picture}")


def _try_installer(installer: Path) -> None:
    """Installs as a user would, runs both programs, and removes them."""
    print(f"{installer} ({installer.stat().st_size / 1e6:.0f} MB)", flush=True)
    _wine(installer, "/S")
    [app] = DRIVE.glob(f"users/*/AppData/Local/Programs/{NAME}")
    _self_check(app / "diction-gui.exe")
    os.environ["DICTION_BUILT_CLI"] = f"C:/{app.relative_to(DRIVE)}/diction-cli.exe"
    _wine(_PYTHON, r"packaging\run.py", "test", "tests/packaging_tests/test_built_app.py")
    _wine(app / "uninstall.exe", "/S")
    deadline = time.monotonic() + 60  # it starts a copy of itself, and does not wait for that
    while left := [*DRIVE.glob(f"users/*/AppData/**/{NAME}*")]:
        if time.monotonic() > deadline:
            sys.exit(f"The uninstaller left {left[0]}.")
        time.sleep(0.5)
    print("The app was installed, run and removed.")


if __name__ == "__main__":
    main(sys.argv[1:])
