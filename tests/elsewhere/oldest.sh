#!/usr/bin/env bash
# Runs the tests with the oldest release of each library that pyproject.toml allows. Its arguments go to pytest.
# mypy is left out, since old releases describe their types less well but work the same.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
"${PYTHON:-python3}" -m venv "$scratch/uv"
"$scratch/uv/bin/pip" install --quiet uv
"$scratch/uv/bin/uv" venv --quiet --python 3.11 "$scratch/oldest"
"$scratch/uv/bin/uv" pip install --quiet --python "$scratch/oldest" --resolution lowest-direct --editable ".[dev]"
export PATH="$scratch/oldest/bin:$PATH"
python -m screenshots.browser
ruff check .
lint-imports --no-cache
pytest -m "not slow" "${@:---numprocesses=auto}"
