# Sourced by the scripts beside it: moves to the repository's root, and installs what they ask for.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

export NORN="${NORN:-$PWD/target/release/norn}"
VENV="$PWD/target/venv/bin"

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

apt_install() {
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# need COMMAND PACKAGE…: installs Debian's packages unless the command is there.
need() {
    PATH="$PATH:/usr/sbin:/sbin" command -v "$1" >/dev/null || apt_install "${@:2}"
}

python_tools() {
    need python3 python3
    if [ ! -x "$VENV/pip" ]; then
        python3 -m venv target/venv || { apt_install python3-venv && python3 -m venv target/venv; }
    fi
    "$VENV/pip" install --quiet --disable-pip-version-check --requirement .ci/requirements.txt
}

fail() {
    echo "FAILED: $*" >&2
    exit 1
}
