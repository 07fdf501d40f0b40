# Sourced by the other scripts: makes .venv, with uv in a small environment of its own.
# shellcheck shell=bash

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
UV="$ROOT/.tools/bin/uv"

fail() {
  echo "$*" >&2
  exit 1
}

# Installs Debian packages, where there is an apt-get and the right to use it.
apt_install() {
  command -v apt-get >/dev/null || return 1
  local as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  echo "Installing $* with apt-get"
  "${as_root[@]}" apt-get update -qq &&
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
}

find_python() {
  local name
  for name in "${PYTHON:-python3}" python3.14 python3.13 python3.12 python3.11 python; do
    if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      "$name" -c 'import sys; print(sys.executable)'
      return
    fi
  done
  fail "doubt-widget needs Python 3.11 or later. Install it, or name it in \$PYTHON."
}

# Installs the project, with any further arguments for uv, at the versions of the lock file.
install_project() {
  local python
  python=$(find_python) || exit 1
  if [ ! -x "$UV" ]; then
    # Debian ships venv apart from Python.
    "$python" -c 'import ensurepip' 2>/dev/null || apt_install python3-venv ||
      fail "This Python cannot make virtual environments. Install its venv package."
    "$python" -m venv --clear "$ROOT/.tools"
    "$ROOT/.tools/bin/python" -m pip install --quiet "$(grep '^uv==' "$ROOT/requirements.lock")"
  fi
  [ -x "$ROOT/.venv/bin/python" ] || "$UV" venv --quiet --clear --python "$python" "$ROOT/.venv"
  (cd "$ROOT" && "$UV" pip install --quiet --python .venv --constraint requirements.lock "$@")
  export PATH="$ROOT/.venv/bin:$PATH"
}
