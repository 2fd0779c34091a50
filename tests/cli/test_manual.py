"""What the docs tell users to type."""

import re
import subprocess
import sys


def test_the_h5py_example_reads_a_result_file(mblab):
    (mblab.folder / "results/demo").mkdir(parents=True)
    mblab.run("k = 3\nuntil = 'claim'\nbreaker = 'stabber'", output="results/demo/demo.h5")
    code = re.search(r"```python\n(.*?)```", (mblab.root / "docs/formats.md").read_text(), re.S)[1]
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=mblab.folder, text=True)
    assert printed == "3 stabber 6\n"
