"""A chat bot's message handler: games against the engine, matches between members, and a daily puzzle.

Call `Bot.handle` from your chat library. To try it in a terminal, with the server's own key:

    FOURINAROW_API_KEY=... python3 examples/chat_bot.py [SERVER]
"""

import json
import os
import sys
import uuid
from dataclasses import dataclass, field
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

HELP = """!play [LEVEL], and then columns: a game against the engine
!challenge, !drop COLUMN, !resign: a match against another member
!top: this server's ratings
!puzzle [COLUMNS]: today's puzzle, or a try at it"""


class RefusedError(Exception):
    """A no, in words that the user can be shown."""


@dataclass
class Message:
    guild: str
    channel: str
    user: str
    name: str
    text: str

    @property
    def player(self) -> str:
        return f"chat:{self.user}"


@dataclass
class Game:
    """A game against the engine. Matches need nothing like it, since the server keeps those."""

    user: str
    difficulty: str
    moves: str = ""
    id: str = field(default_factory=lambda: str(uuid.uuid4()))


@dataclass
class Bot:
    server: str
    key: str
    games: dict[str, Game] = field(default_factory=dict)

    def handle(self, message: Message) -> str | None:
        """The answer to a message, or None if the message is not for the bot."""
        commands = {
            "!play": self.begin,
            "!challenge": self.challenge,
            "!accept": self.accept,
            "!drop": self.drop,
            "!resign": self.resign,
            "!top": self.top,
            "!puzzle": self.puzzle,
        }
        command, _, rest = message.text.strip().partition(" ")
        game = self.games.get(message.channel)
        try:
            if command in commands:
                return commands[command](message, rest.strip())
            if game and game.user == message.user:
                return self.move(message, game)
        except RefusedError as refusal:
            return str(refusal)
        return None

    def begin(self, message: Message, level: str) -> str:
        game = Game(message.user, level or "medium")
        self.call("POST", "/v1/move", difficulty=game.difficulty)  # Refuses a level that does not exist.
        self.games[message.channel] = game
        return self.board("")

    def move(self, message: Message, game: Game) -> str:
        state = self.call("POST", "/v1/move", moves=game.moves, play=message.text, difficulty=game.difficulty)["game"]
        answer = self.board(state["moves"])
        if state["status"] == "in_progress":
            game.moves = state["moves"]
            return answer
        home = self.sign_up(message)
        result = {"moves": state["moves"], "difficulty": game.difficulty, "side": "red", "group": message.guild}
        self.call("PUT", f"{home}/games/{game.id}", **result)
        del self.games[message.channel]
        records = self.call("GET", home)["records"]
        return answer + "\n".join("{difficulty}: {wins} won, {losses} lost, {draws} drawn".format(**r) for r in records)

    def challenge(self, message: Message, _: str) -> str:
        self.require_free(message)
        match = self.call("POST", "/v1/matches", red=message.player, rated=True, group=message.guild)
        return f"{message.name} wants a match. To take it: !accept {match['id']} {match['invite']}"

    def accept(self, message: Message, words: str) -> str:
        self.require_free(message)
        match_id, _, invite = words.partition(" ")
        path = f"/v1/matches/{quote(match_id, safe='')}/join"
        return self.show(self.call("POST", path, invite=invite, player=message.player))

    def drop(self, message: Message, column: str) -> str:
        match = self.require_match(message)
        path = f"/v1/matches/{match['id']}/moves/{len(match['game']['moves']) + 1}"
        return self.show(self.call("PUT", path, play=column, player=message.player))

    def resign(self, message: Message, _: str) -> str:
        self.call("POST", f"/v1/matches/{self.require_match(message)['id']}/resign", player=message.player)
        return f"{message.name} gives up."

    def top(self, message: Message, _: str) -> str:
        entries = self.call("GET", f"/v1/ratings?limit=10&group={quote(message.guild)}")["entries"]
        lines = ("{rank}. {name} {rating} ({wins} won, {losses} lost)".format(**entry) for entry in entries)
        return "\n".join(lines) or "Nobody here has finished a match yet."

    def puzzle(self, _: Message, columns: str) -> str:
        """A member sends all their columns so far each time, so everyone can try at once."""
        puzzle = self.call("GET", "/v1/puzzles/daily")
        if not columns:
            return self.board(puzzle["game"]["moves"]) + f"Win in {puzzle['win_in']}: send !puzzle and your column."
        attempt = self.call("POST", f"/v1/puzzles/{puzzle['id']}/attempt", columns=columns)
        onward = f" Send !puzzle {columns} and your next column." if attempt["result"] == "continue" else ""
        return f"{self.board(attempt['game']['moves'])}{attempt['text']}{onward}"

    def open_matches(self, message: Message) -> list[dict[str, Any]]:
        home = self.sign_up(message)
        pages = (self.call("GET", f"{home}/matches?limit=100&state={state}") for state in ("playing", "waiting"))
        return [match for page in pages for match in page["matches"] if match.get("group") == message.guild]

    def require_free(self, message: Message) -> None:
        if self.open_matches(message):
            raise RefusedError("You have a match here already: finish it, or !resign.")

    def require_match(self, message: Message) -> dict[str, Any]:
        if not (matches := self.open_matches(message)):
            raise RefusedError("You have no match here: !challenge starts one.")
        return matches[0]

    def sign_up(self, message: Message) -> str:
        """Makes or renames the sender's player, and returns their path."""
        home = "/v1/players/" + quote(message.player, safe="")
        self.call("PUT", home, name=message.name)
        return home

    def show(self, match: dict[str, Any]) -> str:
        names = {f"{side}_name": match[side].get("name") for side in ("red", "blue")}
        return self.board(match["game"]["moves"], **names)

    def board(self, moves: str, **look: str) -> str:
        return str(self.call("POST", "/v1/board.txt", moves=moves, **look))

    def call(self, method: str, path: str, **fields: Any) -> Any:
        body = json.dumps(fields).encode() if fields else None
        request = Request(self.server + path, body, {"Authorization": f"Bearer {self.key}"}, method=method)
        try:
            with urlopen(request, timeout=30) as response:
                is_json = response.headers.get_content_type() == "application/json"
                return json.load(response) if is_json else str(response.read(), "utf-8")
        except HTTPError as error:
            raise RefusedError(json.load(error)["detail"]) from error


if __name__ == "__main__":
    bot = Bot(sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8080", os.environ["FOURINAROW_API_KEY"])
    print(HELP, "To speak as another member, begin a line with a name and a colon.", sep="\n")
    for line in sys.stdin:
        speaker, _, text = line.rpartition(":")
        speaker = speaker.strip() or "you"
        print(bot.handle(Message("terminal", "terminal", speaker, speaker, text)) or HELP)
