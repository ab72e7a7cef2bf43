// Plays a game and a match with the client that openapi-generator makes, and prints how they ended.

import org.openapitools.client.ApiClient;
import org.openapitools.client.api.MatchesApi;
import org.openapitools.client.api.PlayApi;
import org.openapitools.client.api.RecordsApi;
import org.openapitools.client.model.ActorRequest;
import org.openapitools.client.model.Difficulty;
import org.openapitools.client.model.Game;
import org.openapitools.client.model.GameRequest;
import org.openapitools.client.model.GameStatus;
import org.openapitools.client.model.JoinRequest;
import org.openapitools.client.model.Match;
import org.openapitools.client.model.MatchMoveRequest;
import org.openapitools.client.model.MoveRequest;
import org.openapitools.client.model.NewMatchRequest;
import org.openapitools.client.model.NewPlayerRequest;

public class Play {
  public static void main(String[] arguments) throws Exception {
    ApiClient client = new ApiClient();
    client.updateBaseUri(arguments[0]);
    PlayApi api = new PlayApi(client);
    Game game = api.referee(new GameRequest().moves(""));
    while (game.getStatus() == GameStatus.IN_PROGRESS) {
      MoveRequest best = new MoveRequest().moves(game.getMoves()).difficulty(Difficulty.PERFECT).timeMs(10000);
      String column = api.makeMove(best).getColumn().toString();
      game = api.makeMove(new MoveRequest().moves(game.getMoves()).play(column).difficulty(Difficulty.EASY)).getGame();
    }
    System.out.println(game.getWinner());

    MatchesApi red = newPlayer(arguments[0]);
    MatchesApi blue = newPlayer(arguments[0]);
    Match match = red.createMatch(new NewMatchRequest().side("red"), "first");
    blue.joinMatch(match.getId(), new JoinRequest().invite(match.getInvite()));
    for (int ply = 1; ply <= 7; ply++) {
      MatchMoveRequest move = new MatchMoveRequest().play(ply % 2 == 1 ? "4" : "3");
      match = (ply % 2 == 1 ? red : blue).playInMatch(match.getId(), ply, move);
    }
    System.out.println(match.getEnd());

    red.createMatch(new NewMatchRequest().open(true), "second");
    Match paired = blue.createMatch(new NewMatchRequest().open(true), "second");
    System.out.println(red.abortMatch(paired.getId(), new ActorRequest()).getEnd());
  }

  static MatchesApi newPlayer(String url) throws Exception {
    ApiClient client = new ApiClient();
    client.updateBaseUri(url);
    String token = new RecordsApi(client).createPlayer(new NewPlayerRequest().name("Java")).getToken();
    return new MatchesApi(client.setRequestInterceptor(request -> request.header("Authorization", "Bearer " + token)));
  }
}
