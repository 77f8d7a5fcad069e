# Sourced by `run` and `test`, which set $root to the checkout. `set_up EXTRAS` readies $venv, if it is not ready yet.

venv=$root/.venv
kernel=$root/compiler/mmtree/kernel

fail() {
    printf 'error: %s\n' "$*" >&2
    exit 1
}

# Only the kernel that this processor picks is worth the time of unrolling.
kernel_flags() {
    if grep -qsw avx512bw /proc/cpuinfo; then
        echo -DUNROLLED_LANES=64
    elif grep -qsw avx2 /proc/cpuinfo; then
        echo -DUNROLLED_LANES=32
    fi
}

kernel_sources() {
    cat "$root/setup.py" "$kernel"/c/*.* "$kernel"/c/*/* | cksum
}

# All that an install depends on. The Python sources are not among it, since they run in place.
fingerprint() {
    { printf '%s\n' "$root" "$(kernel_sources)" && cat "$root/pyproject.toml"; } | cksum
}

has_kernel() {
    set -- "$kernel"/*.so
    [ -f "$1" ]
}

can_compile() {
    headers=$("$venv/bin/python" -c 'import sysconfig; print(sysconfig.get_path("include"))')
    echo '#include <Python.h>' | ${CC:-cc} -E -I"$headers" - >/dev/null 2>&1
}

# A kernel is built again if it is deleted, as by `git clean`, or once a missing compiler or header is installed.
record() {
    printf '%s\n' "$1" "$kernel"/*.so
    has_kernel || can_compile || echo "cannot compile"
}

is_ready() {
    [ -x "$venv/bin/python" ] && [ "$(cat "$venv/installed-$1" 2>/dev/null)" = "$(record "$(fingerprint)")" ]
}

is_tuned() {
    ! has_kernel || [ "$(cat "$venv/kernel-flags" 2>/dev/null)" = "$(kernel_flags)" ]
}

find_python() {
    for python in ${PYTHON:+"$PYTHON"} python3 python python3.14 python3.13 python3.12 python3.11; do
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
        [ -z "${PYTHON:-}" ] || fail "PYTHON=$PYTHON is not Python 3.11 or newer: correct it, or unset it"
    done
    found=$(python3 -V 2>/dev/null) || found="no Python"
    fail "mmtree needs Python 3.11 or newer, and found $found: install one, or set PYTHON to its path"
}

# Sets $installer to a Python that has pip, since putting one into $venv is slow.
make_venv() {
    if ! "$venv/bin/python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        # venv would keep links to a Python that is gone.
        rm -f "$venv"/bin/python*
        "$python" -m venv --without-pip "$venv" || fail "could not make $venv, for the reason above"
    fi
    for installer in "$python" "$venv/bin/python"; do
        # An older pip cannot install for another Python.
        "$installer" -c 'import pip; exit(int(pip.__version__.split(".")[0]) < 23)' 2>/dev/null && return
    done
    "$installer" -m ensurepip --default-pip >/dev/null ||
        fail "$python lacks pip and ensurepip: on Debian and Ubuntu, run \`sudo apt install python3-venv\`"
}

pip_install() {
    "$installer" -m pip --python "$venv/bin/python" install --quiet --disable-pip-version-check --no-compile "$@" \
        </dev/null >&2
}

install_libraries() {
    "$python" - "$root/pyproject.toml" "$1" >"$venv/requirements.txt" <<'PYTHON' || return
import sys, tomllib
project = tomllib.load(open(sys.argv[1], "rb"))["project"]
extras = project["optional-dependencies"]
wanted = [each for name in (extras if sys.argv[2] == "dev" else sys.argv[2].split(",")) for each in extras[name]]
print(*project["dependencies"], *(each for each in wanted if not each.startswith("mmtree[")), sep="\n")
PYTHON
    pip_install --requirement "$venv/requirements.txt" || return
    # Where PYTHONDONTWRITEBYTECODE is set, every command would compile these anew. What is left out is half the work.
    "$venv/bin/python" -m compileall -qq -x '/site-packages/(pip|.*/(tests|f2py|lexers))/' \
        "$venv"/lib/*/site-packages "$root/compiler" "$root/lookup" "$root/trees" >&2 || true
    echo "  The libraries are installed." >&2
}

compile_kernel() {
    export CPPFLAGS="$(kernel_flags) ${CPPFLAGS:-}"
    # setuptools warns of every editable install.
    PYTHONWARNINGS=ignore pip_install --no-deps --editable "$root" || return
    kernel_sources >"$venv/kernel-sources"
    kernel_flags >"$venv/kernel-flags"
    if has_kernel; then
        echo "  The kernel is ready."
    else
        echo "  The kernel could not be compiled, so builds will be slow. It needs GCC or Clang, and Python's headers."
    fi
}

install_mmtree() {
    echo "Installing mmtree into $venv, for this run and later ones."
    sources=$(fingerprint)
    make_venv
    rm -f "$venv"/installed-*
    # If the kernel now fails to compile, one of other sources must not pass for it.
    [ "$(cat "$venv/kernel-sources" 2>/dev/null)" = "$(kernel_sources)" ] || rm -f "$kernel"/*.so
    echo "  Installing the libraries, and meanwhile compiling the C kernel, which takes the longest ..."
    # Ctrl-C stops both ends of a pipe, but not a job in the background.
    { install_libraries "$1" && echo installed; } | { compile_kernel; compiled=$?; read -r _ && exit $compiled; } ||
        fail "pip could not install mmtree, for the reason above: the next run tries again"
    # `dev` holds every other extra.
    record "$sources" | tee "$venv/installed-render,serve" >"$venv/installed-$1"
}

# A kernel from another processor runs here too, if a little slower. So it stays until a new one replaces it.
tune_kernel() {
    echo "Compiling the C kernel for this processor ..."
    make_venv
    compile_kernel || echo "  That failed, so the earlier kernel stays. To try again, remove $venv/kernel-flags."
    kernel_flags >"$venv/kernel-flags"
}

set_up() {
    is_ready "$1" && is_tuned && return
    find_python
    # Both ends of a pipe may get here at once. The lock lasts while the descriptor is open.
    {
        "$python" -c 'import fcntl; fcntl.flock(9, fcntl.LOCK_EX)'
        is_ready "$1" || install_mmtree "$1"
        is_tuned || tune_kernel
    } 9>>"$root/.venv.lock" </dev/null >&2
}
