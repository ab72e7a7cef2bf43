import re
import subprocess
from importlib.resources import files
from pathlib import Path

from client import play_a_match, play_and_record, use_two_devices
from servers import serve


def test_the_generated_python_client_plays_and_records_a_verified_win():
    with serve() as server:
        stored = play_and_record(server.url)
        assert (stored.outcome, stored.verified) == ("win", True)


def test_the_generated_python_client_plays_a_match():
    with serve() as server:
        match = play_a_match(server.url)
        assert (match.end, match.winner, match.side) == ("line", "red", "blue")


def test_the_generated_java_client_plays_a_game_and_a_match(tmp_path):
    # The generator's own jar holds the libraries that its client needs, but for some annotations.
    jar, here = files("openapi_generator_cli") / "openapi-generator.jar", Path(__file__).parent
    options = "library=native,openApiNullable=false,hideGenerationTimestamp=true"
    generate = ["generate", "-g", "java", "-i", here / "../openapi/openapi.json", "-o", tmp_path, "-p", options]
    subprocess.run(["java", "-jar", jar, *generate], check=True, stdout=subprocess.DEVNULL)
    sources = tmp_path / "src/main/java"
    for source in sources.rglob("*.java"):
        source.write_text(re.sub(r"@(javax|jakarta)\.annotation\.(Generated.*|\w+)", "", source.read_text()))
    classes = ["-cp", f"{tmp_path}:{jar}"]
    subprocess.run(["javac", *classes, "-sourcepath", sources, "-d", tmp_path, here / "Play.java"], check=True)
    with serve() as server:
        assert subprocess.check_output(["java", *classes, "Play", server.url], text=True) == "red\nline\nabandoned\n"


def test_the_generated_python_client_signs_in_by_code_and_follows_a_match_against_the_engine():
    with serve() as server:
        assert use_two_devices(server.url) == ["match_started", "match_finished"]
