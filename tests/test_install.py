"""What users install: the sdist, the wheel that is built out of it, and the checkout's own .venv."""

import os
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

import mmtree
from mmtree.kernel import NUMPY, kernel_names

ROOT = Path(__file__).parents[1]
PACKAGES = "compiler", "lookup", "trees"
KERNEL = "compiler/mmtree/kernel/c"
FOLDERS = *PACKAGES, "docs", "scripts", "tests"
FILES = "LICENSE", "MANIFEST.in", "README.md", "pyproject.toml", "setup.py"

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the kernel and the scripts need POSIX")


def run(*command, cwd, status=0, **env):
    done = subprocess.run(command, cwd=cwd, env=os.environ | env, capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    return done


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def checkout(tmp_path):
    """As cloned: what an earlier build left behind could hide a gap in the manifest."""
    copy = tmp_path / "a café"
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__", "*.so"))
    for file in FILES:
        shutil.copy(ROOT / file, copy)
    return copy


@pytest.mark.parametrize("compiler", [True, False])
def test_a_wheel_built_out_of_the_sdist_is_whole_and_works(compiler, checkout, tmp_path):
    if compiler and kernel_names() == [NUMPY]:
        pytest.skip("there is no C compiler")
    sources, site = files_in(checkout), tmp_path / "site"
    # Optimized, the kernel takes many times as long to compile. All the other tests run it that way.
    script(tmp_path / "cc", f'exec {os.environ.get("CC", "cc")} "$@" -O0')
    tools = {"CC": str(tmp_path / "cc")} if compiler else {"CC": "/nonexistent", "MMTREE_REQUIRE_C": ""}
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, cwd=checkout, **tools)

    with tarfile.open(next(tmp_path.glob("*.tar.gz"))) as sdist:
        assert sources <= {name.partition("/")[2] for name in sdist.getnames()}
    with zipfile.ZipFile(next(tmp_path.glob("*-cp311-abi3-*.whl"))) as wheel:
        wheel.extractall(site)
    wanted = {path.partition("/")[2] for path in sources if path.startswith(PACKAGES) and "/kernel/c/" not in path}
    wanted |= {"mmtree/py.typed", "mmtree_lookup/py.typed"} | ({"mmtree/kernel/_native.abi3.so"} if compiler else set())
    assert {path for path in files_in(site) if ".dist-info/" not in path} == wanted
    assert list(site.glob("*.dist-info/licenses/LICENSE"))

    def installed(*arguments):
        return run(sys.executable, *arguments, cwd=tmp_path, PYTHONPATH=str(site), MMTREE_KERNEL="")

    assert installed("-c", "import mmtree; print(mmtree.__file__)").stdout.startswith(str(site))
    built = installed("-m", "mmtree", "build", "--strategy", "minimax", "-o", "knuth.msgpack")
    assert built.stderr.count("slow NumPy path") == (not compiler)
    assert (tmp_path / "knuth.msgpack").read_bytes() == mmtree.load("classic/minimax").to_bytes()
    assert "1344" in installed("-m", "mmtree", "next", "knuth.msgpack", "1122=1,0").stdout
    installed("-m", "mmtree", "render", "knuth.msgpack", "-o", "knuth.svg")
    assert "</svg>" in (tmp_path / "knuth.svg").read_text(encoding="utf-8")


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


@pytest.mark.parametrize(
    ("python", "complaint"),
    [
        (None, "needs Python 3.11 or newer, and found no Python"),
        ('[ "$1" = -V ] && echo Python 3.9.2', "needs Python 3.11 or newer, and found Python 3.9.2"),
        ('case "$2" in *pip*) exit 1; esac', "apt install python3-venv"),
    ],
)
def test_run_says_what_python_lacks(python, complaint, checkout, tmp_path):
    tools = tmp_path / "bin"
    tools.mkdir()
    for tool in "cat", "cksum", "dirname", "grep", "readlink":
        (tools / tool).symlink_to(shutil.which(tool))
    if python:
        script(tools / "python3", python)
        script(checkout / ".venv/bin/python", python)
    assert complaint in run(checkout / "scripts/run", cwd=tmp_path, status=1, PATH=str(tools), PYTHON="").stderr


def test_run_installs_again_only_after_a_change_or_a_failure(checkout, tmp_path):
    # Stand-ins, since a real install needs the network.
    pip = 'case "$*" in *install*) echo pip ran; case "$*" in *"$FAILING"*) exit 1; esac; esac'
    script(tmp_path / "python", f'[ "$2" = pip ] || exec "{sys.executable}" "$@"\n{pip}')
    script(checkout / ".venv/bin/python", "")
    script(checkout / ".venv/bin/mmtree", 'echo "$@"')

    def installs(name="run", failing=None):
        tools = {"PYTHON": str(tmp_path / "python"), "FAILING": failing or "--neither"}
        done = run(checkout / "scripts" / name, cwd=tmp_path, status=int(bool(failing)), **tools)
        assert done.stdout == "build --strategy entropy --colors 6 --pegs 4\n" * (name == "run" and not failing)
        return "pip ran" in done.stderr

    def libraries():
        return set(re.findall(r"(?m)^[\w-]+", (checkout / ".venv/requirements.txt").read_text()))

    assert all([installs(failing="--requirement"), installs(failing="--editable"), installs(), not installs()])
    assert libraries() & {"numpy", "pygraphviz", "fastapi", "dask", "pytest"} == {"numpy", "pygraphviz", "fastapi"}
    assert [installs("test"), installs("test"), installs()] == [True, False, False]
    assert libraries() & {"numpy", "fastapi", "dask", "pytest", "mmtree"} == {"numpy", "fastapi", "dask", "pytest"}
    deepest = max(files_in(checkout / KERNEL), key=lambda name: (name.count("/"), name))
    for changed in "pyproject.toml", "setup.py", f"{KERNEL}/{deepest}", "compiler/mmtree/game/rules.py":
        with open(checkout / changed, "a") as file:
            file.write("\n")
        assert [installs(), installs()] == [not changed.endswith("rules.py"), False]
    assert installs("test")


def test_run_compiles_once_it_can_and_keeps_a_kernel_that_works(checkout, tmp_path):
    kernel = checkout / "compiler/mmtree/kernel/_native.abi3.so"
    pip = f'[ -z "$OFFLINE" ] || exit 1; case "$*" in *--editable*) "$CC" && echo "$CPPFLAGS" >"{kernel}"; esac; exit 0'
    script(tmp_path / "python", f'[ "$2" = pip ] || exec "{sys.executable}" "$@"\n{pip}')
    script(checkout / ".venv/bin/python", "")
    script(checkout / ".venv/bin/mmtree", "")
    script(tmp_path / "cc", '[ -n "$HEADERS" ]')
    script(tmp_path / "bin/grep", '[ "$2" = "$CPU" ]')
    tools = {"PYTHON": str(tmp_path / "python"), "CC": str(tmp_path / "cc"), "CPPFLAGS": "", "HEADERS": "yes"}
    tools |= {"PATH": f"{tmp_path / 'bin'}:{os.environ['PATH']}", "CPU": "avx2"}

    def kernel_after(**changes):
        run(checkout / "scripts/run", cwd=tmp_path, **tools | changes)
        return kernel.read_text().strip() if kernel.exists() else None

    assert kernel_after(HEADERS="") is None
    assert kernel_after() == "-DUNROLLED_LANES=32"
    assert kernel_after(CPU="avx512bw", OFFLINE="yes") == kernel_after(HEADERS="") == "-DUNROLLED_LANES=32"
    assert kernel_after(CPU="avx512bw") == "-DUNROLLED_LANES=64"
    with open(checkout / "setup.py", "a") as file:
        file.write("\n")
    assert kernel_after(HEADERS="") is None
