// The socket to the server, which opens itself again whenever it closes.
const RECONNECT_MS = 1500;
const TRY_LATER = 1013;
const SESSION_OVER = 4000;

export class Link {
  #socket;
  lost = null; // while the link is down, this is the name of the phrase that says why

  /** @param {{ opened(wasLost: boolean): void, closed(phrase: string): void, event(event): void }} on */
  constructor(on) {
    this.on = on;
    this.#connect();
  }

  get open() {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  send = (data) => {
    if (this.open) this.#socket.send(data);
  };

  tell = (type, fields) => this.send(JSON.stringify({ type, ...fields }));

  // A phone that has lost its network gets no close event, so the page has to give up by itself.
  abandon() {
    const socket = this.#socket;
    socket.onclose(new CloseEvent("close"));
    socket.onclose = socket.onmessage = null;
    socket.close();
  }

  #connect() {
    this.#socket = new WebSocket(
      `${location.origin.replace("http", "ws")}/socket${location.search}`,
    );
    let welcomed = false;
    this.#socket.onmessage = ({ data }) => {
      const events = JSON.parse(data);
      if (!welcomed && events[0].type !== "Problem") {
        const wasLost = Boolean(this.lost);
        welcomed = true;
        this.lost = null;
        this.on.opened(wasLost);
      }
      for (const event of events) this.on.event(event);
    };
    this.#socket.onclose = async ({ code }) => {
      if (code === SESSION_OVER) return this.#lose("session_over");
      setTimeout(() => this.#connect(), RECONNECT_MS);
      // A socket never tells why it was refused, but a plain request does.
      const refused =
        this.lost && (await fetch("/handlens/base.css").catch(() => null))?.status === 403;
      let phrase = refused ? "link_refused" : "server_lost";
      if (code === TRY_LATER) phrase = "too_many";
      if (phrase !== this.lost && !this.open) this.#lose(phrase);
    };
  }

  #lose(phrase) {
    this.lost = phrase;
    this.on.closed(phrase);
  }
}
