import json
import re
import subprocess
from pathlib import Path

PERMISSIVE = {
    *("MIT", "MIT-0", "Apache-2.0", "Apache-2.0 WITH LLVM-exception", "BSD-2-Clause", "BSD-3-Clause", "0BSD"),
    *("ISC", "Zlib", "Unicode-3.0", "Unlicense", "CC0-1.0", "BSL-1.0", "NCSA"),
}


def is_permissive(expression):
    """Whether an SPDX expression can be met with permissive licences alone."""
    while group := re.search(r"\(([^()]*)\)", expression):
        expression = expression.replace(group[0], "MIT" if is_permissive(group[1]) else "other")
    return any(set(choice.strip().split(" AND ")) <= PERMISSIVE for choice in re.split(" OR |/", expression))


def test_every_dependency_has_a_permissive_licence():
    assert not is_permissive("(MIT OR Apache-2.0) AND GPL-3.0")
    command = ["cargo", "metadata", "--locked", "--format-version", "1"]
    packages = json.loads(subprocess.check_output(command, cwd=Path(__file__).parent))["packages"]
    assert len(packages) > 100
    assert [(it["name"], it["license"]) for it in packages if not is_permissive(it["license"] or "none")] == []
