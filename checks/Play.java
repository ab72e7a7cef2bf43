// Plays a game with the client that openapi-generator makes, and prints how it ended.

import org.openapitools.client.ApiClient;
import org.openapitools.client.api.PlayApi;
import org.openapitools.client.model.Difficulty;
import org.openapitools.client.model.Game;
import org.openapitools.client.model.GameRequest;
import org.openapitools.client.model.GameStatus;
import org.openapitools.client.model.MoveRequest;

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
  }
}
