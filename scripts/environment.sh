# Sourced by the other scripts: makes .venv, with uv in a small environment of its own.
# shellcheck shell=bash

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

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
  # No line end is printed, since on Windows a part of it would stay in the path.
  local name check='import sys; sys.version_info >= (3, 11) or sys.exit(1); print(sys.executable, end="")'
  for name in "${PYTHON:-python3}" python3.14 python3.13 python3.12 python3.11 python py; do
    "$name" -c "$check" 2>/dev/null && return
  done
  fail "doubt-widget needs Python 3.11 or later. Install it, or name it in \$PYTHON."
}

# The folder that holds a virtual environment's programs. On Windows it is Scripts.
programs_of() {
  if [ -d "$ROOT/$1/Scripts" ]; then echo "$ROOT/$1/Scripts"; else echo "$ROOT/$1/bin"; fi
}

get_uv() {
  [ -x "$(programs_of .tools)/uv" ] && return
  local python
  python=$(find_python) || exit 1
  # Debian ships venv apart from Python.
  "$python" -c 'import ensurepip' 2>/dev/null || apt_install python3-venv ||
    fail "This Python cannot make virtual environments. Install its venv package."
  "$python" -m venv --clear "$ROOT/.tools"
  "$(programs_of .tools)/python" -m pip install --quiet "$(grep '^uv==' "$ROOT/requirements.lock")"
}

run_uv() {
  get_uv
  (cd "$ROOT" && "$(programs_of .tools)/uv" --quiet "$@")
}

# Installs the project, with any further arguments for uv, at the versions of the lock file.
install_project() {
  local python
  if [ ! -x "$(programs_of .venv)/python" ]; then
    python=$(find_python) || exit 1
    run_uv venv --clear --python "$python" .venv
  fi
  run_uv pip install --python .venv --constraint requirements.lock "$@"
  PATH="$(programs_of .venv):$PATH"
}
