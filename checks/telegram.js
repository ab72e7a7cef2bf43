// A stand-in for Telegram's Bot API on loopback, with the few methods that the example bot calls.

import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

export async function startTelegram() {
  const [messages, answers] = [[], []];
  let [updates, lastId] = [[], 0];
  const methods = {
    getMe: () => ({ id: 1, is_bot: true, first_name: "Bot", username: "four_bot" }),
    deleteWebhook: () => true,
    // As in Telegram, an update is confirmed only by a later request for those after it.
    async getUpdates({ offset = 0 }) {
      updates = updates.filter(({ update_id: id }) => id >= offset);
      if (updates.length === 0) await sleep(20);
      return updates;
    },
    sendMessage(message) {
      const buttons = message.reply_markup?.inline_keyboard.flat() ?? [];
      if (buttons.some(({ callback_data: data }) => Buffer.byteLength(data) > 64)) throw new Error("BUTTON_DATA_INVALID");
      return { message_id: messages.push({ ...message, buttons }) };
    },
    editMessageText: (message) => methods.sendMessage(message),
    answerCallbackQuery: ({ text }) => Boolean(answers.push(text)),
  };
  const server = createServer(async (request, response) => {
    const fields = await json(request).catch(() => ({}));
    response.end(JSON.stringify({ ok: true, result: await methods[request.url.split("/").pop()](fields) }));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");

  const deliver = (update) => (updates.push(update), update);
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    messages,
    answers,
    deliver,
    say(from, chat, text, more) {
      const entities = [{ type: "bot_command", offset: 0, length: text.length }];
      return deliver({ update_id: ++lastId, message: { message_id: 1, date: 1, from, chat, text, entities, ...more } });
    },
    tap(from, { chat_id: id, buttons }, label) {
      const { callback_data: data } = buttons.find(({ text }) => text === String(label));
      return deliver({ update_id: ++lastId, callback_query: { id: "1", from, data, message: { message_id: 1, date: 1, chat: { id } } } });
    },
    stop: () => server.close().closeAllConnections(),
  };
}
