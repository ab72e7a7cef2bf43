import re
import subprocess
from importlib.resources import files
from pathlib import Path

from chat_bot import Bot, Message

from client import play_a_match, play_and_record
from servers import KEY, call, serve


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
        assert subprocess.check_output(["java", *classes, "Play", server.url], text=True) == "red\nline\n"


def say(bot, user, text, channel="a", guild="guild"):
    return bot.handle(Message(guild, channel, user, user.title(), text))


def test_the_chat_bot_keeps_a_game_for_each_channel_and_records_the_result():
    with serve() as server:
        bot = Bot(server.url, KEY)
        assert "nearest is hard" in say(bot, "one", "!play harf")
        assert "Red to move" in say(bot, "one", "!play easy")
        assert "Red to move" in say(bot, "two", "!play", channel="b")
        assert say(bot, "two", "4") is None
        assert "columns start at 1" in say(bot, "one", "12")
        while game := bot.games.get("a"):
            _, best = call(server.address, "POST /v1/move", moves=game.moves, difficulty="perfect")
            answer = say(bot, "one", f"{best['column']}\ufe0f\u20e3")
        assert answer.endswith("easy: 1 won, 0 lost, 0 drawn")
        assert bot.games["b"].moves == ""


def test_the_chat_bot_needs_no_memory_for_a_match_or_its_servers_ratings():
    with serve() as server:

        def anew(user, text, guild="guild"):
            return say(Bot(server.url, KEY), user, text, guild=guild)

        assert "Two" in anew("two", anew("one", "!challenge").split(": ")[1]) + anew("one", "!drop 4")
        assert "wait for your turn" in anew("one", "!drop 4")
        assert "already" in anew("two", "!challenge") and "no match" in anew("two", "!drop 4", guild="other")
        for user, column in [("two", 3), ("one", 4)] * 3:
            anew(user, f"!drop {column}")
        assert anew("two", "!top") == "1. One 1662 (1 won, 0 lost)\n2. Two 1338 (0 won, 1 lost)"
        assert "Nobody" in anew("two", "!top", guild="other")


def test_the_chat_bot_sets_the_daily_puzzle_and_judges_a_try():
    with serve() as server:
        bot, (_, puzzle) = Bot(server.url, KEY), call(server.address, "GET /v1/puzzles/daily")
        columns = call(server.address, f"GET /v1/puzzles/{puzzle['id']}/solution")[1]["line"][::2]
        assert f"Win in {len(columns)}" in say(bot, "one", "!puzzle")
        assert say(bot, "one", f"!puzzle {columns[0]}").endswith(f"!puzzle {columns[0]} and your next column.")
        _, solved = call(server.address, f"POST /v1/puzzles/{puzzle['id']}/attempt", columns=columns)
        assert say(bot, "one", f"!puzzle {' '.join(columns)}").endswith(solved["text"])
