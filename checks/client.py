"""Plays a game and a match through a client that is generated from the spec."""

from typing import TypeVar

from fourinarow_client import AuthenticatedClient, Client
from fourinarow_client.api.matches import abort_match, create_match, get_match, join_match, list_events, play_in_match
from fourinarow_client.api.play import make_move, referee_by_url
from fourinarow_client.api.records import create_code, create_player, create_session, store_game
from fourinarow_client.models import (
    ActorRequest,
    Difficulty,
    GameStatus,
    JoinRequest,
    Match,
    MatchMoveRequest,
    MoveRequest,
    NewMatchRequest,
    NewPlayerRequest,
    Problem,
    SessionRequest,
    Side,
    StoredGame,
    StoreGameRequest,
)

Reply = TypeVar("Reply")


def sure(reply: Reply | Problem | None) -> Reply:
    if reply is None or isinstance(reply, Problem):
        raise RuntimeError(reply)
    return reply


def play_and_record(url: str) -> StoredGame:
    client = Client(url)
    game = sure(referee_by_url.sync(client=client))
    while game.status == GameStatus.IN_PROGRESS:
        difficulty = Difficulty.PERFECT if game.turn == Side.RED else Difficulty.EASY
        game = sure(make_move.sync(client=client, body=MoveRequest(moves=game.moves, difficulty=difficulty))).game
    player = sure(create_player.sync(client=client, body=NewPlayerRequest(name="Python")))
    result = StoreGameRequest(moves=game.moves, difficulty=Difficulty.EASY, side=Side.RED)
    return sure(store_game.sync(player.id, "first", client=AuthenticatedClient(url, player.token), body=result))


def play_a_match(url: str) -> Match:
    players = [sure(create_player.sync(client=Client(url), body=NewPlayerRequest(name=name))) for name in "AB"]
    red, blue = (AuthenticatedClient(url, player.token) for player in players)
    made = sure(create_match.sync(client=red, body=NewMatchRequest(side="red"), idempotency_key="first"))
    sure(join_match.sync(made.id, client=blue, body=JoinRequest(invite=str(made.invite))))
    for ply, column in enumerate("4343434", 1):
        sure(play_in_match.sync(made.id, ply, client=red if ply % 2 else blue, body=MatchMoveRequest(play=column)))
    return sure(get_match.sync(made.id, client=blue, after=made.version))


def use_two_devices(url: str) -> list[str]:
    player = sure(create_player.sync(client=Client(url), body=NewPlayerRequest(name="Python")))
    first = AuthenticatedClient(url, player.token)
    code = sure(create_code.sync(player.id, client=first)).code
    second = AuthenticatedClient(url, sure(create_session.sync(client=Client(url), body=SessionRequest(code))).token)
    made = sure(create_match.sync(client=first, body=NewMatchRequest(difficulty="auto")))
    sure(abort_match.sync(made.id, client=second, body=ActorRequest()))
    return [event.type_ for event in sure(list_events.sync(client=second, after="0")).events]
