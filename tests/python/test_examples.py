"""The manual's code as written, and examples/."""

import json
import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import paizhuo

ROOT = Path(__file__).parents[2]
MANUAL = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)


@pytest.mark.parametrize("number", range(len(MANUAL)))
def test_the_manual_runs(number: int) -> None:
    exec(MANUAL[number], {})


def test_self_play_learns() -> None:
    example = runpy.run_path(str(ROOT / "examples/self_play.py"))
    network = example["Network"](example["inputs"](example["env"].reset()).shape[1])
    before = paizhuo.evaluate(network.choose, "random", 200).win_rate
    for _ in range(2):
        example["train"](network)
    assert paizhuo.evaluate(network.choose, "random", 200).win_rate.low > before.high


def test_an_export_becomes_a_data_set(tmp_path: Path) -> None:
    program, data = os.environ["PAIZHUO_BIN"], tmp_path / "data"
    shutil.copytree(ROOT / "tests/fixtures/0.1.0/evening/data", data)
    serve = [program, "serve", "--listen", "127.0.0.1:0", "--data", str(data)]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:  # to upgrade it
        assert server.stdout
        any("http://" in line for line in server.stdout)
        server.terminate()
    export = subprocess.check_output([program, "admin", "export", "--data", data])
    hands, plays = tmp_path / "hands.jsonl", tmp_path / "plays.npz"
    hands.write_bytes(export)
    subprocess.run([sys.executable, ROOT / "examples/load_export.py", hands, plays], check=True)

    rows, features = np.load(plays), paizhuo.VectorEnv().action_features
    records = [each for each in map(json.loads, export.splitlines()) if each["game"] == "doudizhu"]
    assert set(rows["hand"]) == {record["id"] for record in records} != set()
    left = rows["cards"] - features[rows["action"], :15]
    assert left.min() == 0
    for record in records:
        first, *_, last = np.flatnonzero(rows["hand"] == record["id"])
        assert rows["landlord"][first] and rows["cards"][first].sum() == 20
        assert left[last].sum() == 0 and rows["score"][last] > 0
