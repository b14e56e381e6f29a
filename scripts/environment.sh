# Shared by the other scripts, which set $root to the clone: makes .venv and keeps it in step with the pins.

venv=$root/.venv
python=$venv/bin/python

fail() {
    echo "goldthread: $*" >&2
    exit 1
}

is_recent_python() {
    "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

make_venv() {
    # Named versions first: the newest Python often has no spaCy wheels yet.
    for candidate in python3.13 python3.12 python3.11 python3 python3.14 python; do
        is_recent_python "$candidate" || continue
        echo "Making a virtual environment in ${venv}…" >&2
        "$candidate" -m venv --clear "$venv" >/dev/null 2>&1 && return
        # Debian and Ubuntu leave out the part that puts pip into a new environment. The system's pip can do that too.
        "$candidate" -m venv --clear --without-pip "$venv" >/dev/null 2>&1 &&
            "$candidate" -m pip --python "$python" install --quiet pip >/dev/null 2>&1 && return
        rm -rf "$venv"
        unable=$candidate
    done
    [ -w "$root" ] || fail "Cannot write to $root. Clone Goldthread into a folder of your own."
    [ -z "${unable:-}" ] ||
        fail "$unable cannot make a virtual environment. On Debian or Ubuntu, run: sudo apt install $unable-venv"
    fail "Python 3.11 or later is needed, and none was found on the PATH."
}

pip_install() {
    "$python" -m pip install --quiet --disable-pip-version-check --no-deps "$@" >&2 ||
        fail "Could not install the Python packages. Check the network connection and pip's message above."
}

# install_pins FILE: does nothing if FILE is as it was last time, and the clone has not moved.
install_pins() {
    stamp=$venv/installed-$1
    wanted="$root $(cksum <"$root/$1")"
    [ -x "$python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && return
    "$python" -m pip --version >/dev/null 2>&1 || make_venv
    echo "Installing the packages in $1 (about a minute the first time)…" >&2
    pip_install --requirement "$root/$1"
    pip_install --editable "$root"
    echo "$wanted" >"$stamp"
}
