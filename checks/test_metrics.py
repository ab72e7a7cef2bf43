import subprocess
from urllib.request import Request, urlopen

from servers import KEY, call, serve


def test_the_metrics_are_in_the_format_that_their_type_names():
    with serve() as server:
        for line in ("GET /v1/move", "GET /v1/leaderboard"):
            call(server.address, line)

        def scrape(accept):
            headers = {"Authorization": f"Bearer {KEY}", "Accept": accept}
            with urlopen(Request(f"{server.url}/metrics", headers=headers)) as response:
                return response.headers["Content-Type"], response.read().decode()

        kind, text = scrape("*/*")
        assert kind.startswith("text/plain; version=0.0.4") and "fourinarow_nodes_total " in text
        subprocess.run(["promtool", "check", "metrics"], input=text, text=True, check=True)

        kind, text = scrape("application/openmetrics-text;version=1.0.0,text/plain;version=0.0.4;q=0.5")
        assert kind.startswith("application/openmetrics-text") and text.endswith("# EOF\n")
