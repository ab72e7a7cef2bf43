"""A chat bot's message handler: one game for each channel, and results recorded with the operator's key.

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


class RefusedError(Exception):
    """The server said no, in words that the user can be shown."""


@dataclass
class Match:
    user: str
    difficulty: str
    moves: str = ""
    id: str = field(default_factory=lambda: str(uuid.uuid4()))


@dataclass
class Bot:
    server: str
    key: str
    matches: dict[str, Match] = field(default_factory=dict)

    def handle(self, channel: str, user: str, name: str, text: str) -> str | None:
        """The answer to a message, or None if the message is not for the bot."""
        command, _, rest = text.strip().partition(" ")
        match = self.matches.get(channel)
        try:
            if command == "!play":
                return self.begin(channel, Match(user, rest or "medium"))
            if match and match.user == user:
                return self.move(channel, match, name, text)
        except RefusedError as refusal:
            return str(refusal)
        return None

    def begin(self, channel: str, match: Match) -> str:
        self.call("POST", "/v1/move", difficulty=match.difficulty)  # Refuses a level that does not exist.
        self.matches[channel] = match
        return self.call("POST", "/v1/board.txt")

    def move(self, channel: str, match: Match, name: str, typed: str) -> str:
        reply = self.call("POST", "/v1/move", moves=match.moves, play=typed, difficulty=match.difficulty)
        game = json.loads(reply)["game"]
        answer = self.call("POST", "/v1/board.txt", moves=game["moves"])
        if game["status"] == "in_progress":
            match.moves = game["moves"]
            return answer
        player = "/v1/players/" + quote(f"chat:{match.user}", safe="")
        self.call("PUT", player, name=name)
        self.call("PUT", f"{player}/games/{match.id}", moves=game["moves"], difficulty=match.difficulty, side="red")
        del self.matches[channel]
        records = json.loads(self.call("GET", player))["records"]
        return answer + "\n".join("{difficulty}: {wins} won, {losses} lost, {draws} drawn".format(**r) for r in records)

    def call(self, method: str, path: str, **fields: Any) -> str:
        body = json.dumps(fields).encode() if fields else None
        request = Request(self.server + path, body, {"Authorization": f"Bearer {self.key}"}, method=method)
        try:
            with urlopen(request, timeout=30) as response:
                return str(response.read(), "utf-8")
        except HTTPError as error:
            raise RefusedError(json.load(error)["detail"]) from error


if __name__ == "__main__":
    bot = Bot(sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8080", os.environ["FOURINAROW_API_KEY"])
    print("Type !play or !play hard, and then columns.")
    for line in sys.stdin:
        print(bot.handle("terminal", "1", "Terminal", line) or "Type !play to begin.")
