# Sourced by `run` and `test`, which set $root to the checkout. `set_up EXTRAS` readies $venv, if it is not ready yet.

venv=$root/.venv
kernel=$root/compiler/mmtree/kernel

fail() {
    printf 'error: %s\n' "$*" >&2
    exit 1
}

# All that an install depends on. The Python sources are not among it, since they run in place.
fingerprint() {
    {
        printf '%s\n' "$root"
        command -v "${CC:-cc}" >/dev/null || echo "no compiler"
        cat "$root/pyproject.toml" "$root/setup.py" "$kernel"/c/*.* "$kernel"/c/*/*
    } | cksum
}

# A kernel that is deleted later, as by `git clean`, is built again.
record() {
    printf '%s\n' "$1" "$kernel"/*.so
}

is_ready() {
    [ -x "$venv/bin/python" ] && [ "$(cat "$venv/installed-$1" 2>/dev/null)" = "$(record "$(fingerprint)")" ]
}

find_python() {
    for python in ${PYTHON:+"$PYTHON"} python3 python python3.14 python3.13 python3.12 python3.11; do
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
        [ -z "${PYTHON:-}" ] || fail "PYTHON=$PYTHON is not Python 3.11 or newer: correct it, or unset it"
    done
    found=$(python3 -V 2>/dev/null) || found="no Python"
    fail "mmtree needs Python 3.11 or newer, and found $found: install one, or set PYTHON to its path"
}

make_venv() {
    "$venv/bin/python" -c 'import pip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
    "$python" -c 'import ensurepip, venv' 2>/dev/null ||
        fail "$python lacks its venv module: on Debian and Ubuntu, run \`sudo apt install python3-venv\`"
    # venv would keep links to a Python that is gone.
    rm -f "$venv"/bin/python*
    "$python" -m venv "$venv" || fail "could not make $venv, for the reason above"
}

install_mmtree() {
    echo "Installing mmtree into $venv ..."
    sources=$(fingerprint)
    make_venv
    # If the kernel now fails to compile, an old one must not pass for it.
    rm -f "$venv"/installed-* "$kernel"/*.so
    (cd "$root" && "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --editable ".[$1]") ||
        fail "pip could not install mmtree, for the reason above: the next run tries again"
    # Where PYTHONDONTWRITEBYTECODE is set, every command would compile these anew.
    "$venv/bin/python" -m compileall -qq "$root/compiler" "$root/lookup" "$root/trees" || true
    # `dev` holds every other extra.
    record "$sources" | tee "$venv/installed-render,serve" >"$venv/installed-$1"
}

set_up() {
    is_ready "$1" && return
    find_python
    # Both ends of a pipe may get here at once. The lock lasts while the descriptor is open.
    {
        "$python" -c 'import fcntl; fcntl.flock(9, fcntl.LOCK_EX)'
        is_ready "$1" || install_mmtree "$1"
    } 9>>"$root/.venv.lock" </dev/null >&2
}
