// Plays a game and a match through a client that is generated from the spec.

import createClient from "openapi-fetch";

import type { components, paths } from "./generated/api.js";

type Schemas = components["schemas"];

function sure<Data>({ data, error }: { data?: Data; error?: Schemas["Problem"] }): Data {
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

export async function playAndRecord(baseUrl: string): Promise<Schemas["StoredGame"]> {
  const client = createClient<paths>({ baseUrl });
  let game: Schemas["Game"] = sure(await client.GET("/v1/game"));
  while (game.status === "in_progress") {
    const difficulty: Schemas["Difficulty"] = game.turn === "red" ? "perfect" : "easy";
    game = sure(await client.POST("/v1/move", { body: { moves: game.moves, difficulty } })).game;
  }
  const { id, token } = sure(await client.POST("/v1/players", { body: { name: "TypeScript" } }));
  const stored = await client.PUT("/v1/players/{id}/games/{game_id}", {
    params: { path: { id, game_id: "first" } },
    headers: { Authorization: `Bearer ${token}` },
    body: { moves: game.moves, difficulty: "easy", side: "red" },
  });
  return sure(stored);
}

export async function playMatch(baseUrl: string): Promise<Schemas["Match"]> {
  const newPlayer = async (name: string) => {
    const { token } = sure(await createClient<paths>({ baseUrl }).POST("/v1/players", { body: { name } }));
    return createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } });
  };
  const [red, blue] = [await newPlayer("A"), await newPlayer("B")];
  const { id, invite = "" } = sure(await red.POST("/v1/matches", { body: { side: "red" } }));
  let match = sure(await blue.POST("/v1/matches/{id}/join", { params: { path: { id } }, body: { invite } }));
  while (match.state === "playing") {
    const [client, play] = match.game.turn === "red" ? [red, "4"] : [blue, "3"];
    const path = { id, ply: match.game.moves.length + 1 };
    match = sure(await client.PUT("/v1/matches/{id}/moves/{ply}", { params: { path }, body: { play } }));
  }
  return match;
}
