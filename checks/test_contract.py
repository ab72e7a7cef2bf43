import subprocess
import sys
from pathlib import Path

from servers import KEY, serve


def test_no_request_gets_a_500_or_a_reply_that_the_spec_does_not_describe(tmp_path):
    with serve("--max-time-ms", "1000", "--log-level", "warn") as server:
        schemathesis = [
            Path(sys.executable).with_name("st"),
            "--config-file",
            Path(__file__).with_name("schemathesis.toml"),
        ]
        command = [*schemathesis, "run", f"{server.url}/openapi.json", "--header", f"Authorization: Bearer {KEY}"]
        assert subprocess.run(command, cwd=tmp_path, check=False).returncode == 0
